package com.example.library;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.UncategorizedSQLException;

/** Failures surface as Spring's DataAccessException. */
public class Loans {
    private static final int MAX_RENEWALS = 3;

    private final DataSource source;

    public Loans(DataSource source) {
        this.source = source;
    }

    public Optional<Loan> find(long id) {
        String sql = "SELECT id, copy_id, card_id, due_on, renewals FROM loan WHERE id = ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, id);
            try (ResultSet rows = statement.executeQuery()) {
                if (!rows.next()) {
                    return Optional.empty();
                }
                return Optional.of(read(rows));
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("find", sql, e);
        }
    }

    public Optional<Loan> openForCopy(long copyId) {
        String sql = "SELECT id, copy_id, card_id, due_on, renewals FROM loan"
                + " WHERE copy_id = ? AND returned_on IS NULL";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, copyId);
            try (ResultSet rows = statement.executeQuery()) {
                if (!rows.next()) {
                    return Optional.empty();
                }
                return Optional.of(read(rows));
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("openForCopy", sql, e);
        }
    }

    public List<Loan> openForCard(long cardId) {
        String sql = "SELECT id, copy_id, card_id, due_on, renewals FROM loan"
                + " WHERE card_id = ? AND returned_on IS NULL ORDER BY due_on, id";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, cardId);
            try (ResultSet rows = statement.executeQuery()) {
                List<Loan> loans = new ArrayList<>();
                while (rows.next()) {
                    loans.add(read(rows));
                }
                return loans;
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("openForCard", sql, e);
        }
    }

    public List<Loan> history(long cardId, int limit) {
        String sql = "SELECT id, copy_id, card_id, due_on, renewals FROM loan"
                + " WHERE card_id = ? AND returned_on IS NOT NULL ORDER BY returned_on DESC, id DESC LIMIT ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, cardId);
            statement.setInt(2, limit);
            try (ResultSet rows = statement.executeQuery()) {
                List<Loan> loans = new ArrayList<>();
                while (rows.next()) {
                    loans.add(read(rows));
                }
                return loans;
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("history", sql, e);
        }
    }

    public List<Loan> needingReminder(LocalDate today, int limit) {
        String sql = "SELECT id, copy_id, card_id, due_on, renewals FROM loan"
                + " WHERE returned_on IS NULL AND due_on < ? AND (reminded_on IS NULL OR reminded_on <= ?)"
                + " ORDER BY due_on, id LIMIT ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, today);
            statement.setObject(2, today.minusWeeks(1));
            statement.setInt(3, limit);
            try (ResultSet rows = statement.executeQuery()) {
                List<Loan> loans = new ArrayList<>();
                while (rows.next()) {
                    loans.add(read(rows));
                }
                return loans;
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("needingReminder", sql, e);
        }
    }

    public long countOverdue(long cardId, LocalDate today) {
        String sql = "SELECT count(*) FROM loan WHERE card_id = ? AND returned_on IS NULL AND due_on < ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, cardId);
            statement.setObject(2, today);
            try (ResultSet rows = statement.executeQuery()) {
                rows.next();
                return rows.getLong(1);
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("countOverdue", sql, e);
        }
    }

    public void lend(long copyId, long cardId, boolean staff, LocalDate dueOn) {
        String sql = "INSERT INTO loan (copy_id, card_id, staff, due_on, renewals) VALUES (?, ?, ?, ?, 0)";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, copyId);
            statement.setLong(2, cardId);
            statement.setBoolean(3, staff);
            statement.setObject(4, dueOn);
            statement.executeUpdate();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("lend", sql, e);
        }
    }

    /** Staff may renew without limit. Returns whether the loan was renewed. */
    public boolean renew(long id, LocalDate dueOn) {
        String sql = "UPDATE loan SET due_on = ?, renewals = renewals + 1, reminded_on = NULL"
                + " WHERE id = ? AND returned_on IS NULL AND (renewals < ? OR staff)";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, dueOn);
            statement.setLong(2, id);
            statement.setInt(3, MAX_RENEWALS);
            return statement.executeUpdate() > 0;
        } catch (SQLException e) {
            throw new UncategorizedSQLException("renew", sql, e);
        }
    }

    public boolean checkIn(long copyId, LocalDate today) {
        String sql = "UPDATE loan SET returned_on = ? WHERE copy_id = ? AND returned_on IS NULL";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, today);
            statement.setLong(2, copyId);
            return statement.executeUpdate() > 0;
        } catch (SQLException e) {
            throw new UncategorizedSQLException("checkIn", sql, e);
        }
    }

    public void markReminded(long id, LocalDate today) {
        String sql = "UPDATE loan SET reminded_on = ? WHERE id = ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, today);
            statement.setLong(2, id);
            statement.executeUpdate();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("markReminded", sql, e);
        }
    }

    public int moveToCard(long lostCardId, long newCardId) {
        String sql = "UPDATE loan SET card_id = ? WHERE card_id = ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, newCardId);
            statement.setLong(2, lostCardId);
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("moveToCard", sql, e);
        }
    }

    public int postponeForClosure(LocalDate closedFrom, LocalDate reopensOn) {
        String sql = "UPDATE loan SET due_on = ? WHERE returned_on IS NULL AND due_on >= ? AND due_on < ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, reopensOn);
            statement.setObject(2, closedFrom);
            statement.setObject(3, reopensOn);
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("postponeForClosure", sql, e);
        }
    }

    public List<Long> mostBorrowedCopies(LocalDate since, int limit) {
        String sql = "SELECT copy_id FROM loan WHERE due_on >= ?"
                + " GROUP BY copy_id ORDER BY count(*) DESC, copy_id LIMIT ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, since);
            statement.setInt(2, limit);
            try (ResultSet rows = statement.executeQuery()) {
                List<Long> copies = new ArrayList<>();
                while (rows.next()) {
                    copies.add(rows.getLong(1));
                }
                return copies;
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("mostBorrowedCopies", sql, e);
        }
    }

    public List<Long> cardsToSuspend(LocalDate dueBefore, int atLeast) {
        String sql = "SELECT card_id FROM loan WHERE returned_on IS NULL AND due_on < ? AND NOT staff"
                + " GROUP BY card_id HAVING count(*) >= ? ORDER BY card_id";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, dueBefore);
            statement.setInt(2, atLeast);
            try (ResultSet rows = statement.executeQuery()) {
                List<Long> cards = new ArrayList<>();
                while (rows.next()) {
                    cards.add(rows.getLong(1));
                }
                return cards;
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("cardsToSuspend", sql, e);
        }
    }

    /** Brings the due date forward when another reader is waiting for the copy. */
    public boolean recall(long copyId, LocalDate dueOn) {
        String sql = "UPDATE loan SET due_on = ?, reminded_on = NULL"
                + " WHERE copy_id = ? AND returned_on IS NULL AND due_on > ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, dueOn);
            statement.setLong(2, copyId);
            statement.setObject(3, dueOn);
            return statement.executeUpdate() > 0;
        } catch (SQLException e) {
            throw new UncategorizedSQLException("recall", sql, e);
        }
    }

    public List<Loan> returnedLateOn(LocalDate day) {
        String sql = "SELECT id, copy_id, card_id, due_on, renewals FROM loan"
                + " WHERE returned_on = ? AND due_on < returned_on ORDER BY card_id, id";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, day);
            try (ResultSet rows = statement.executeQuery()) {
                List<Loan> loans = new ArrayList<>();
                while (rows.next()) {
                    loans.add(read(rows));
                }
                return loans;
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("returnedLateOn", sql, e);
        }
    }

    public int forgetReturnedBefore(LocalDate cutoff) {
        String sql = "DELETE FROM loan WHERE returned_on < ?";
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, cutoff);
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("forgetReturnedBefore", sql, e);
        }
    }

    private static Loan read(ResultSet row) throws SQLException {
        return new Loan(row.getLong("id"), row.getLong("copy_id"), row.getLong("card_id"),
                row.getObject("due_on", LocalDate.class), row.getInt("renewals"));
    }
}
