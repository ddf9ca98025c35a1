package com.example.payroll;

/** What the employer pays on top of gross pay and expenses. */
final class EmployerCharges {
    private static final Money INSURANCE_FLOOR = Money.of("175.00");
    private static final int INSURANCE_PERCENT = 14;
    private static final int MAX_MATCHED_PERCENT = 5;
    private static final Money NIGHT_LEVY_HOUR = Money.of("0.12");

    static Money total(Timesheet sheet, Money gross) {
        Money insurance = gross.above(INSURANCE_FLOOR).percent(INSURANCE_PERCENT);
        Money matchedPension = gross.percent(Math.min(sheet.pensionPercent(), MAX_MATCHED_PERCENT));
        Money nightLevy = NIGHT_LEVY_HOUR.times(sheet.nightHours());
        return insurance.plus(matchedPension).plus(nightLevy);
    }

    private EmployerCharges() {}
}
