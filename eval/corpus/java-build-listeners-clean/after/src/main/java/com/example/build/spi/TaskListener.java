package com.example.build.spi;

/** Implemented by third-party plugins. */
public interface TaskListener {
    void taskFinished(String task);

    /**
     * Called instead of {@link #taskFinished} when a task's outputs were up to date.
     *
     * @since 2.4
     */
    default void taskSkipped(String task) {}
}
