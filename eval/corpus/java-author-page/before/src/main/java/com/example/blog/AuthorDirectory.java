package com.example.blog;

import java.util.Optional;

public interface AuthorDirectory {
    Optional<Author> byHandle(String handle);
}
