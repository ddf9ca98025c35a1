package com.example.payroll;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** An amount in the payroll's currency. Arithmetic throws on overflow. */
record Money(long cents) {
    static final Money ZERO = new Money(0);

    static Money of(String amount) {
        return new Money(new BigDecimal(amount).movePointRight(2).longValueExact());
    }

    Money plus(Money other) {
        return new Money(Math.addExact(cents, other.cents));
    }

    Money minus(Money other) {
        return new Money(Math.subtractExact(cents, other.cents));
    }

    Money times(int count) {
        return new Money(Math.multiplyExact(cents, count));
    }

    /** Rounds half a cent to the even cent. */
    Money percent(int percent) {
        BigDecimal exact = BigDecimal.valueOf(times(percent).cents, 2);
        return new Money(exact.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
    }

    Money cappedAt(Money cap) {
        return cents <= cap.cents ? this : cap;
    }

    /** The part of this amount that lies above the floor, or zero. */
    Money above(Money floor) {
        return cents > floor.cents ? minus(floor) : ZERO;
    }

    boolean covers(Money other) {
        return cents >= other.cents;
    }
}
