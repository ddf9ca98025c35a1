package com.example.checkin;

import java.util.EnumMap;
import java.util.Map;

final class TierBenefits {
    private static final Map<Tier, Integer> EXTRA_KILOS = new EnumMap<>(Map.of(Tier.SILVER, 10, Tier.GOLD, 20));

    /** The tier's baggage bonus, or null if it has none. */
    static Integer extraKilos(Tier tier) {
        return EXTRA_KILOS.get(tier);
    }

    private TierBenefits() {}
}
