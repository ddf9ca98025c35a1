package com.example.search;

import java.util.Collection;
import java.util.Set;
import java.util.function.Supplier;

public final class StopWords {
    private final Set<String> words;

    public StopWords(Supplier<Collection<String>> loader) {
        this.words = Set.copyOf(loader.get());
    }

    public boolean contains(String word) {
        return words.contains(word);
    }
}
