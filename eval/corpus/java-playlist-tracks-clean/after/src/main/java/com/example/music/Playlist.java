package com.example.music;

import java.util.ArrayList;
import java.util.List;

public class Playlist {
    private final List<String> tracks = new ArrayList<>();

    public void add(String track) {
        tracks.add(track);
    }

    public List<String> tracks() {
        return List.copyOf(tracks);
    }
}
