package com.example.checkin;

import java.util.Objects;

public class BaggageDesk {
    private static final int ECONOMY_KILOS = 23;
    private static final int BUSINESS_KILOS = 32;
    private static final int CENTS_PER_KILO = 1200;

    public record Passenger(boolean business, Tier tier) {}

    public int excessFeeCents(Passenger passenger, int kilos) {
        int allowance = passenger.business() ? BUSINESS_KILOS : ECONOMY_KILOS;
        allowance += Objects.requireNonNullElse(TierBenefits.extraKilos(passenger.tier()), 0);
        return Math.max(0, kilos - allowance) * CENTS_PER_KILO;
    }
}
