package com.example.search;

import java.util.Collection;
import java.util.Set;
import java.util.function.Supplier;

public final class StopWords {
    private final Object lock = new Object();
    private final Supplier<Collection<String>> loader;
    private volatile Set<String> words;

    /** Most languages are never searched, so the list is loaded on first use. */
    public StopWords(Supplier<Collection<String>> loader) {
        this.loader = loader;
    }

    public boolean contains(String word) {
        Set<String> loaded = words;
        if (loaded == null) {
            synchronized (lock) {
                loaded = words;
                if (loaded == null) {
                    loaded = Set.copyOf(loader.get());
                    words = loaded;
                }
            }
        }
        return loaded.contains(word);
    }
}
