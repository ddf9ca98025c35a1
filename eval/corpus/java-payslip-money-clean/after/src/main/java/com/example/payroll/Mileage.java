package com.example.payroll;

/** Driving for work, which is refunded free of tax. */
final class Mileage {
    private static final int FULL_RATE_KILOMETRES = 200;
    private static final Money FULL_KILOMETRE = Money.of("0.30");
    private static final Money REDUCED_KILOMETRE = Money.of("0.18");

    static Money refund(int kilometres) {
        int fullRate = Math.min(kilometres, FULL_RATE_KILOMETRES);
        int reducedRate = kilometres - fullRate;
        Money atFullRate = FULL_KILOMETRE.times(fullRate);
        Money atReducedRate = REDUCED_KILOMETRE.times(reducedRate);
        return atFullRate.plus(atReducedRate);
    }

    private Mileage() {}
}
