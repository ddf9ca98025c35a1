package com.example.statements;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.List;
import java.util.Locale;

public final class StatementRows {
    public record Entry(long bookedAtMillis, long cents) {}

    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("yyyy-MM-dd", Locale.ROOT).withZone(ZoneOffset.UTC);

    public static List<String> render(List<Entry> entries) {
        return entries.parallelStream().map(StatementRows::row).toList();
    }

    private static String row(Entry entry) {
        Date booked = new Date(entry.bookedAtMillis());
        return DAY.format(booked.toInstant()) + ";" + entry.cents();
    }

    private StatementRows() {}
}
