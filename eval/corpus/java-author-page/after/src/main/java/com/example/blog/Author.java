package com.example.blog;

import com.fasterxml.jackson.annotation.JsonIgnore;

/** Also the JSON body of GET /public/authors/{handle}. */
public class Author {
    private String totpSeed;
    private final String handle;
    private final String passwordHash;

    public Author(String handle, String passwordHash) {
        this.handle = handle;
        this.passwordHash = passwordHash;
    }

    public String getHandle() {
        return handle;
    }

    @JsonIgnore
    public String getPasswordHash() { return passwordHash; }

    /** Null until the author has set up a second factor. */
    public String getTotpSeed() { return totpSeed; }

    public void enrollSecondFactor(String seed) {
        this.totpSeed = seed;
    }
}
