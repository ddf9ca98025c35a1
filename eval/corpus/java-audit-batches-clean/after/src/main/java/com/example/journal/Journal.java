package com.example.journal;

import java.util.ArrayList;
import java.util.List;

public class Journal {
    private final List<String> lines = new ArrayList<>();

    public void append(String entry) {
        store(entry);
    }

    public void appendAll(List<String> entries) {
        entries.forEach(this::store);
    }

    public int size() {
        return lines.size();
    }

    private void store(String entry) {
        lines.add(entry.strip());
    }
}
