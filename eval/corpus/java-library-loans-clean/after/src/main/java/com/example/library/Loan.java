package com.example.library;

import java.time.LocalDate;

public record Loan(long id, long copyId, long cardId, LocalDate dueOn, int renewals) {}
