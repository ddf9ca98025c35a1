package com.example.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Run every hour by the agent. Keeps the newest backups of a folder and deletes the rest. */
public final class Retention {
    /** Names hold a UTC timestamp, so their order is their order in time. */
    private static final Pattern BACKUP = Pattern.compile("db-\\d{8}T\\d{6}Z\\.dump");

    private final Path folder;
    private final int keep;

    public Retention(Path folder, int keep) {
        if (keep < 1) {
            throw new IllegalArgumentException("At least one backup must be kept");
        }
        this.folder = folder;
        this.keep = keep;
    }

    private List<Path> backups() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Retention::isBackup).toList();
        }
    }

    private static boolean isBackup(Path file) {
        return BACKUP.matcher(file.getFileName().toString()).matches();
    }

    /** Returns how many backups were deleted. */
    public int prune() throws IOException {
        List<Path> surplus = backups().stream()
                .sorted(Comparator.comparing(Path::getFileName).reversed())
                .skip(keep)
                .toList();
        for (Path file : surplus) {
            Files.deleteIfExists(file);
        }
        return surplus.size();
    }
}
