package com.example.billing;

import com.example.journal.Journal;
import java.util.List;

public class MeteredJournal extends Journal {
    private long billedEntries;

    @Override
    public void append(String entry) {
        billedEntries++;
        super.append(entry);
    }

    @Override
    public void appendAll(List<String> entries) {
        billedEntries += entries.size();
        super.appendAll(entries);
    }

    public long billedEntries() {
        return billedEntries;
    }
}
