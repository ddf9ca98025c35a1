package com.example.blog;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Serves the byline card shown to every reader. */
@RestController
public class AuthorController {
    private final AuthorDirectory authors;

    public AuthorController(AuthorDirectory authors) {
        this.authors = authors;
    }

    @GetMapping("/public/authors/{handle}")
    public ResponseEntity<Author> show(@PathVariable("handle") String handle) {
        return ResponseEntity.of(authors.byHandle(handle));
    }
}
