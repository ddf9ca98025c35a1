package com.example.payroll;

public final class Payroll {
    public record Payslip(long grossCents, long deductedCents, long expensesCents, long netCents,
            long employerCostCents) {}

    public static Payslip run(Timesheet sheet) {
        Money gross = Earnings.gross(sheet);
        Money deducted = Deductions.total(sheet, gross);
        Money expenses = Mileage.refund(sheet.kilometres());
        Money net = gross.minus(deducted).plus(expenses);
        Money employerCost = gross.plus(expenses).plus(EmployerCharges.total(sheet, gross));
        return new Payslip(gross.cents(), deducted.cents(), expenses.cents(), net.cents(), employerCost.cents());
    }

    private Payroll() {}
}
