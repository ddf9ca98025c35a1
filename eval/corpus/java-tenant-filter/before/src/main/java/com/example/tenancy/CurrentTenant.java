package com.example.tenancy;

public final class CurrentTenant {
    private static final ThreadLocal<String> ID = new ThreadLocal<>();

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
