package com.example.drive;

public enum Plan {
    FREE,
    PERSONAL,
    TEAM;

    private static final long QUOTA_BYTES = 1_073_741_824L;

    public boolean hasRoom(long usedBytes, long uploadBytes) {
        return uploadBytes <= QUOTA_BYTES - usedBytes;
    }

    public long remaining(long usedBytes) {
        return Math.max(0, QUOTA_BYTES - usedBytes);
    }
}
