package com.example.tenancy;

import java.util.Optional;

public final class CurrentTenant {
    private static final ThreadLocal<String> ID = new ThreadLocal<>();

    /** Empty on public pages, where queries see shared data only. */
    public static Optional<String> find() {
        return Optional.ofNullable(ID.get());
    }

    public static String require() {
        String id = ID.get();
        if (id == null) throw new IllegalStateException("No tenant on this thread");
        return id;
    }

    static void set(String id) {
        ID.set(id);
    }

    static void clear() {
        ID.remove();
    }

    private CurrentTenant() {}
}
