package com.example.statements;

import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

public final class StatementRows {
    public record Entry(long bookedAtMillis, long cents) {}

    private static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT);

    static {
        DAY.setTimeZone(TimeZone.getTimeZone("UTC"));
    }

    public static List<String> render(List<Entry> entries) {
        return entries.parallelStream().map(StatementRows::row).toList();
    }

    private static String row(Entry entry) {
        Date booked = new Date(entry.bookedAtMillis());
        return DAY.format(booked) + ";" + entry.cents();
    }

    private StatementRows() {}
}
