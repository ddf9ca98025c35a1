package com.example.login;

import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Issues the one-time code that signs a customer in from an e-mail. */
public class SignInCodes {
    public record Code(String value, Instant expiresAt) {}

    private static final Duration LIFETIME = Duration.ofMinutes(10);
    /** Leaves out 0, 1, I and O, which support staff mishear on the phone. */
    private static final String ALPHABET = "23456789" + "ABCDEFGHJKLMNPQRSTUVWXYZ";
    private static final int LENGTH = 26;

    private final SecureRandom random = new SecureRandom();
    private final Clock clock;

    public SignInCodes(Clock clock) {
        this.clock = clock;
    }

    public Code issue() {
        Instant now = clock.instant();
        StringBuilder value = new StringBuilder(LENGTH);
        for (int i = 0; i < LENGTH; i++) {
            value.append(ALPHABET.charAt(random.nextInt(ALPHABET.length())));
        }
        return new Code(value.toString(), now.plus(LIFETIME));
    }
}
