package com.example.payroll;

import java.math.BigDecimal;
import java.math.RoundingMode;

public final class Payroll {
    public record Payslip(long grossCents, long deductedCents, long expensesCents, long netCents,
            long employerCostCents) {}

    private static final int STANDARD_HOURS = 40;
    private static final BigDecimal HUNDRED = new BigDecimal("100");
    private static final BigDecimal ON_CALL_DAY = new BigDecimal("35.00");
    private static final BigDecimal TAX_FREE = new BigDecimal("240.00");
    private static final BigDecimal HIGHER_BAND = new BigDecimal("960.00");
    private static final BigDecimal INSURANCE_FLOOR = new BigDecimal("180.00");
    private static final BigDecimal INSURANCE_CAP = new BigDecimal("75.00");
    private static final BigDecimal LOAN_FLOOR = new BigDecimal("520.00");
    private static final BigDecimal UNION_DUES = new BigDecimal("4.50");
    private static final int FULL_RATE_KILOMETRES = 200;
    private static final BigDecimal FULL_KILOMETRE = new BigDecimal("0.30");
    private static final BigDecimal REDUCED_KILOMETRE = new BigDecimal("0.18");
    private static final BigDecimal EMPLOYER_FLOOR = new BigDecimal("175.00");
    private static final BigDecimal NIGHT_LEVY_HOUR = new BigDecimal("0.12");
    private static final int MAX_MATCHED_PERCENT = 5;

    public static Payslip run(Timesheet sheet) {
        BigDecimal hourly = BigDecimal.valueOf(sheet.hourlyCents(), 2);

        // Day hours, with overtime at time and a half.
        int standardHours = Math.min(sheet.dayHours(), STANDARD_HOURS);
        int overtimeHours = sheet.dayHours() - standardHours;
        BigDecimal gross = hourly.multiply(BigDecimal.valueOf(standardHours));
        if (overtimeHours > 0) {
            BigDecimal overtime = hourly.multiply(BigDecimal.valueOf(overtimeHours))
                    .multiply(BigDecimal.valueOf(150))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            gross = gross.add(overtime);
        }

        // Nights.
        if (sheet.nightHours() > 0) {
            BigDecimal nights = hourly.multiply(BigDecimal.valueOf(sheet.nightHours()))
                    .multiply(BigDecimal.valueOf(125))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            gross = gross.add(nights);
        }

        // Public holidays.
        if (sheet.holidayHours() > 0) {
            BigDecimal holidays = hourly.multiply(BigDecimal.valueOf(sheet.holidayHours()))
                    .multiply(BigDecimal.valueOf(200))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            gross = gross.add(holidays);
        }

        // On call.
        if (sheet.onCallDays() > 0) {
            BigDecimal onCall = ON_CALL_DAY.multiply(BigDecimal.valueOf(sheet.onCallDays()));
            gross = gross.add(onCall);
        }

        // The pension comes off before tax.
        BigDecimal pension = gross.multiply(BigDecimal.valueOf(sheet.pensionPercent()))
                .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
        BigDecimal taxable = gross.subtract(pension);
        BigDecimal deducted = pension;

        // Income tax, in two bands.
        if (taxable.compareTo(TAX_FREE) > 0) {
            BigDecimal inBasicBand = taxable.min(HIGHER_BAND).subtract(TAX_FREE);
            BigDecimal basicTax = inBasicBand.multiply(BigDecimal.valueOf(20))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            deducted = deducted.add(basicTax);
        }
        if (taxable.compareTo(HIGHER_BAND) > 0) {
            BigDecimal inHigherBand = taxable.subtract(HIGHER_BAND);
            BigDecimal higherTax = inHigherBand.multiply(BigDecimal.valueOf(40))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            deducted = deducted.add(higherTax);
        }

        // Social insurance, on gross pay.
        if (gross.compareTo(INSURANCE_FLOOR) > 0) {
            BigDecimal insurance = gross.subtract(INSURANCE_FLOOR)
                    .multiply(BigDecimal.valueOf(8))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            if (insurance.compareTo(INSURANCE_CAP) > 0) {
                insurance = INSURANCE_CAP;
            }
            deducted = deducted.add(insurance);
        }

        // Student loan, on gross pay.
        if (sheet.studentLoan() && gross.compareTo(LOAN_FLOOR) > 0) {
            BigDecimal repayment = gross.subtract(LOAN_FLOOR)
                    .multiply(BigDecimal.valueOf(9))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            deducted = deducted.add(repayment);
        }

        // Dues are waived in a week that would not cover them.
        if (sheet.unionMember()) {
            BigDecimal left = gross.subtract(deducted);
            if (left.compareTo(UNION_DUES) >= 0) {
                deducted = deducted.add(UNION_DUES);
            }
        }

        // Mileage is refunded free of tax.
        int fullRate = Math.min(sheet.kilometres(), FULL_RATE_KILOMETRES);
        int reducedRate = sheet.kilometres() - fullRate;
        BigDecimal expenses = FULL_KILOMETRE.multiply(BigDecimal.valueOf(fullRate));
        if (reducedRate > 0) {
            expenses = expenses.add(REDUCED_KILOMETRE.multiply(BigDecimal.valueOf(reducedRate)));
        }

        // What the employer pays on top: insurance, a matching pension and the night-work levy.
        BigDecimal employerCost = gross.add(expenses);
        if (gross.compareTo(EMPLOYER_FLOOR) > 0) {
            BigDecimal employerInsurance = gross.subtract(EMPLOYER_FLOOR)
                    .multiply(BigDecimal.valueOf(14))
                    .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
            employerCost = employerCost.add(employerInsurance);
        }
        int matchedPercent = Math.min(sheet.pensionPercent(), MAX_MATCHED_PERCENT);
        BigDecimal matched = gross.multiply(BigDecimal.valueOf(matchedPercent))
                .divide(HUNDRED, 2, RoundingMode.HALF_EVEN);
        employerCost = employerCost.add(matched);
        employerCost = employerCost.add(NIGHT_LEVY_HOUR.multiply(BigDecimal.valueOf(sheet.nightHours())));

        BigDecimal net = gross.subtract(deducted).add(expenses);
        return new Payslip(
                gross.movePointRight(2).longValueExact(),
                deducted.movePointRight(2).longValueExact(),
                expenses.movePointRight(2).longValueExact(),
                net.movePointRight(2).longValueExact(),
                employerCost.movePointRight(2).longValueExact());
    }

    private Payroll() {}
}
