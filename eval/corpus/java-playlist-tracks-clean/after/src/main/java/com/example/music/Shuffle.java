package com.example.music;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

public class Shuffle {
    public static List<String> order(Playlist playlist, long seed) {
        List<String> order = new ArrayList<>(playlist.tracks());
        Collections.shuffle(order, new Random(seed));
        return order;
    }
}
