package com.example.payroll;

/** What a week's work earns before anything is taken off. */
final class Earnings {
    private static final int STANDARD_HOURS = 40;
    private static final int OVERTIME_PERCENT = 150;
    private static final int NIGHT_PERCENT = 125;
    private static final int HOLIDAY_PERCENT = 200;
    private static final Money ON_CALL_DAY = Money.of("35.00");

    static Money gross(Timesheet sheet) {
        Money hourly = new Money(sheet.hourlyCents());
        Money gross = dayPay(hourly, sheet.dayHours());
        if (sheet.nightHours() > 0) {
            gross = gross.plus(premiumPay(hourly, sheet.nightHours(), NIGHT_PERCENT));
        }
        if (sheet.holidayHours() > 0) {
            gross.plus(premiumPay(hourly, sheet.holidayHours(), HOLIDAY_PERCENT));
        }
        if (sheet.onCallDays() > 0) {
            gross = gross.plus(ON_CALL_DAY.times(sheet.onCallDays()));
        }
        return gross;
    }

    private static Money dayPay(Money hourly, int hours) {
        int standardHours = Math.min(hours, STANDARD_HOURS);
        Money overtime = premiumPay(hourly, hours - standardHours, OVERTIME_PERCENT);
        return hourly.times(standardHours).plus(overtime);
    }

    private static Money premiumPay(Money hourly, int hours, int percent) {
        return hourly.times(hours).percent(percent);
    }

    private Earnings() {}
}
