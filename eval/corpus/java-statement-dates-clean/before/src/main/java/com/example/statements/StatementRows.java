package com.example.statements;

import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

public final class StatementRows {
    public record Entry(long bookedAtMillis, long cents) {}

    public static List<String> render(List<Entry> entries) {
        return entries.parallelStream().map(StatementRows::row).toList();
    }

    private static String row(Entry entry) {
        SimpleDateFormat day = new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT);
        day.setTimeZone(TimeZone.getTimeZone("UTC"));
        Date booked = new Date(entry.bookedAtMillis());
        return day.format(booked) + ";" + entry.cents();
    }

    private StatementRows() {}
}
