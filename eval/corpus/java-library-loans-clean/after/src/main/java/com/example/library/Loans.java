package com.example.library;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

/** Failures surface as Spring's DataAccessException. */
public class Loans {
    private static final int MAX_RENEWALS = 3;
    private static final String SELECT = "SELECT id, copy_id, card_id, due_on, renewals FROM loan ";

    private final NamedParameterJdbcTemplate jdbc;

    public Loans(DataSource source) {
        this.jdbc = new NamedParameterJdbcTemplate(source);
    }

    public Optional<Loan> find(long id) {
        return select("WHERE id = :id", Map.of("id", id)).stream().findFirst();
    }

    public Optional<Loan> openForCopy(long copyId) {
        String where = "WHERE copy_id = :copy AND returned_on IS NULL";
        return select(where, Map.of("copy", copyId)).stream().findFirst();
    }

    public List<Loan> openForCard(long cardId) {
        return select("""
                WHERE card_id = :card AND returned_on IS NULL
                ORDER BY due_on, id
                """, Map.of("card", cardId));
    }

    public List<Loan> history(long cardId, int limit) {
        return select("""
                WHERE card_id = :card AND returned_on IS NOT NULL
                ORDER BY returned_on DESC, id DESC
                LIMIT :limit
                """, Map.of("card", cardId, "limit", limit));
    }

    public List<Loan> needingReminder(LocalDate today, int limit) {
        return select("""
                WHERE returned_on IS NULL
                  AND due_on < :today
                  AND (reminded_on IS NULL OR reminded_on <= :lastWeek)
                ORDER BY due_on, id
                LIMIT :limit
                """, Map.of("today", today, "lastWeek", today.minusWeeks(1), "limit", limit));
    }

    public long countOverdue(long cardId, LocalDate today) {
        return jdbc.queryForObject("""
                SELECT count(*) FROM loan
                WHERE card_id = :card AND returned_on IS NULL AND due_on < :today
                """, Map.of("card", cardId, "today", today), Long.class);
    }

    public void lend(long copyId, long cardId, boolean staff, LocalDate dueOn) {
        jdbc.update("""
                INSERT INTO loan (copy_id, card_id, staff, due_on, renewals)
                VALUES (:copy, :card, :staff, :due, 0)
                """, Map.of("copy", copyId, "card", cardId, "staff", staff, "due", dueOn));
    }

    /** Staff may renew without limit. Returns whether the loan was renewed. */
    public boolean renew(long id, LocalDate dueOn) {
        return jdbc.update("""
                UPDATE loan
                SET due_on = :due, renewals = renewals + 1, reminded_on = NULL
                WHERE id = :id
                  AND returned_on IS NULL
                  AND (renewals < :max OR staff)
                """, Map.of("due", dueOn, "id", id, "max", MAX_RENEWALS)) > 0;
    }

    public boolean checkIn(long copyId, LocalDate today) {
        return jdbc.update("""
                UPDATE loan
                SET returned_on = :today
                WHERE copy_id = :copy AND returned_on IS NULL
                """, Map.of("today", today, "copy", copyId)) > 0;
    }

    public void markReminded(long id, LocalDate today) {
        jdbc.update("UPDATE loan SET reminded_on = :today WHERE id = :id", Map.of("today", today, "id", id));
    }

    public int moveToCard(long lostCardId, long newCardId) {
        return jdbc.update("""
                UPDATE loan
                SET card_id = :replacement
                WHERE card_id = :lost
                """, Map.of("replacement", newCardId, "lost", lostCardId));
    }

    public int postponeForClosure(LocalDate closedFrom, LocalDate reopensOn) {
        return jdbc.update("""
                UPDATE loan
                SET due_on = :reopens
                WHERE returned_on IS NULL
                  AND due_on >= :closed
                  AND due_on < :reopens
                """, Map.of("closed", closedFrom, "reopens", reopensOn));
    }

    public List<Long> mostBorrowedCopies(LocalDate since, int limit) {
        return jdbc.queryForList("""
                SELECT copy_id FROM loan
                WHERE due_on >= :since
                GROUP BY copy_id
                ORDER BY count(*) DESC, copy_id
                LIMIT :limit
                """, Map.of("since", since, "limit", limit), Long.class);
    }

    public List<Long> cardsToSuspend(LocalDate dueBefore, int atLeast) {
        return jdbc.queryForList("""
                SELECT card_id FROM loan
                WHERE returned_on IS NULL AND due_on < :before AND NOT staff
                GROUP BY card_id
                HAVING count(*) >= :atLeast
                ORDER BY card_id
                """, Map.of("before", dueBefore, "atLeast", atLeast), Long.class);
    }

    /** Brings the due date forward when another reader is waiting for the copy. */
    public boolean recall(long copyId, LocalDate dueOn) {
        return jdbc.update("""
                UPDATE loan
                SET due_on = :due, reminded_on = NULL
                WHERE copy_id = :copy
                  AND returned_on IS NULL
                  AND due_on > :due
                """, Map.of("due", dueOn, "copy", copyId)) > 0;
    }

    public List<Loan> returnedLateOn(LocalDate day) {
        return select("""
                WHERE returned_on = :day AND due_on < returned_on
                ORDER BY card_id, id
                """, Map.of("day", day));
    }

    public int forgetReturnedBefore(LocalDate cutoff) {
        return jdbc.update("DELETE FROM loan WHERE returned_on < :cutoff", Map.of("cutoff", cutoff));
    }

    private List<Loan> select(String clauses, Map<String, ?> parameters) {
        return jdbc.query(SELECT + clauses, parameters, (row, number) -> read(row));
    }

    private static Loan read(ResultSet row) throws SQLException {
        return new Loan(row.getLong("id"), row.getLong("copy_id"), row.getLong("card_id"),
                row.getObject("due_on", LocalDate.class), row.getInt("renewals"));
    }
}
