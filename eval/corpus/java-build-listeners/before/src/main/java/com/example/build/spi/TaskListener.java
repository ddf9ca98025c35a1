package com.example.build.spi;

/** Implemented by third-party plugins. */
public interface TaskListener {
    void taskFinished(String task);
}
