package com.example.payroll;

/** One employee's week. Hours of each kind are counted apart from the others. */
public record Timesheet(long hourlyCents, int dayHours, int nightHours, int holidayHours, int onCallDays,
        int kilometres, int pensionPercent, boolean unionMember, boolean studentLoan) {}
