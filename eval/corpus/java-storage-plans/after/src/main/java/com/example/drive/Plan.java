package com.example.drive;

public enum Plan {
    FREE(1),
    PERSONAL(50),
    TEAM(500);

    private final long quotaBytes;

    Plan(int gibibytes) {
        this.quotaBytes = gibibytes * 1024 * 1024 * 1024;
    }

    public boolean hasRoom(long usedBytes, long uploadBytes) {
        return uploadBytes <= quotaBytes - usedBytes;
    }

    public long remaining(long usedBytes) {
        return Math.max(0, quotaBytes - usedBytes);
    }
}
