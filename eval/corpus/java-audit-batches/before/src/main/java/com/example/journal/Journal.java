package com.example.journal;

import java.util.ArrayList;
import java.util.List;

public class Journal {
    private final List<String> lines = new ArrayList<>();

    public void append(String entry) {
        lines.add(entry.strip());
    }

    public void appendAll(List<String> entries) {
        for (String entry : entries) {
            lines.add(entry.strip());
        }
    }

    public int size() {
        return lines.size();
    }
}
