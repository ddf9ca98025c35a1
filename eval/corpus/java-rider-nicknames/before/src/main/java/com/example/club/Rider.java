package com.example.club;

public class Rider extends Member {
    public Rider(long id, String nickname) {
        super(id, nickname);
    }

    public String jersey() {
        return nickname.toUpperCase(java.util.Locale.ROOT);
    }
}
