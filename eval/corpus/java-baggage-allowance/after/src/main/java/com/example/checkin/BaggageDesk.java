package com.example.checkin;

public class BaggageDesk {
    private static final int ECONOMY_KILOS = 23;
    private static final int BUSINESS_KILOS = 32;
    private static final int CENTS_PER_KILO = 1200;

    public record Passenger(boolean business, Tier tier) {}

    public int excessFeeCents(Passenger passenger, int kilos) {
        int allowance = passenger.business() ? BUSINESS_KILOS : ECONOMY_KILOS;
        allowance += TierBenefits.extraKilos(passenger.tier());
        return Math.max(0, kilos - allowance) * CENTS_PER_KILO;
    }
}
