package com.example.blog;

import com.fasterxml.jackson.annotation.JsonIgnore;

/** Also the JSON body of GET /public/authors/{handle}. */
public class Author {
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
}
