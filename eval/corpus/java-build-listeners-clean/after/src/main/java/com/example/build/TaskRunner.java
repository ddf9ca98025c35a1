package com.example.build;

import com.example.build.spi.TaskListener;
import java.util.List;

public final class TaskRunner {
    private final List<TaskListener> listeners;

    public TaskRunner(List<TaskListener> listeners) {
        this.listeners = List.copyOf(listeners);
    }

    public void run(String task, boolean upToDate, Runnable action) {
        if (upToDate) {
            listeners.forEach(listener -> listener.taskSkipped(task));
            return;
        }
        action.run();
        listeners.forEach(listener -> listener.taskFinished(task));
    }
}
