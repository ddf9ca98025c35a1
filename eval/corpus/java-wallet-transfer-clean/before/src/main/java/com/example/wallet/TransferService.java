package com.example.wallet;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class TransferService {
    private final JdbcTemplate jdbc;

    public TransferService(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @Transactional
    public void transfer(long from, long to, long cents) {
        debit(from, cents);
        int credited = jdbc.update("UPDATE wallet SET cents = cents + ? WHERE id = ?", cents, to);
        if (credited == 0) throw new IllegalStateException("No such wallet");
    }

    private void debit(long from, long cents) {
        if (cents <= 0) throw new IllegalArgumentException("Amount must be positive");
        int debited = jdbc.update("UPDATE wallet SET cents = cents - ? WHERE id = ? AND cents >= ?", cents, from, cents);
        if (debited == 0) throw new IllegalStateException("Insufficient funds");
    }
}
