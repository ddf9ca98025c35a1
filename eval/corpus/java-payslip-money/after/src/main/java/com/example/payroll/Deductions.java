package com.example.payroll;

/** What is withheld from a week's gross pay. */
final class Deductions {
    private static final Money TAX_FREE = Money.of("240.00");
    private static final Money HIGHER_BAND = Money.of("960.00");
    private static final int BASIC_TAX_PERCENT = 20;
    private static final int HIGHER_TAX_PERCENT = 40;

    private static final Money INSURANCE_FLOOR = Money.of("180.00");
    private static final Money INSURANCE_CAP = Money.of("75.00");
    private static final int INSURANCE_PERCENT = 8;

    private static final Money LOAN_FLOOR = Money.of("520.00");
    private static final int LOAN_PERCENT = 9;

    private static final Money UNION_DUES = Money.of("4.50");

    static Money total(Timesheet sheet, Money gross) {
        // The pension comes off before tax.
        Money pension = gross.percent(sheet.pensionPercent());
        Money total = pension
                .plus(incomeTax(gross.minus(pension)))
                .plus(socialInsurance(gross));
        if (sheet.studentLoan()) {
            total = total.plus(loanRepayment(gross));
        }
        // Dues are waived in a week that would not cover them.
        if (sheet.unionMember() && gross.minus(total).covers(UNION_DUES)) {
            total = total.plus(UNION_DUES);
        }
        return total;
    }

    private static Money incomeTax(Money taxable) {
        Money basic = taxable.cappedAt(HIGHER_BAND).above(TAX_FREE).percent(BASIC_TAX_PERCENT);
        Money higher = taxable.above(HIGHER_BAND).percent(HIGHER_TAX_PERCENT);
        return basic.plus(higher);
    }

    private static Money socialInsurance(Money gross) {
        return gross.above(INSURANCE_FLOOR).percent(INSURANCE_PERCENT).cappedAt(INSURANCE_CAP);
    }

    private static Money loanRepayment(Money gross) {
        return gross.above(LOAN_FLOOR).percent(LOAN_PERCENT);
    }

    private Deductions() {}
}
