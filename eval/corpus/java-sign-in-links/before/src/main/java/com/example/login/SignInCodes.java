package com.example.login;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** Issues the one-time code that signs a customer in from an e-mail. */
public class SignInCodes {
    public record Code(String value, Instant expiresAt) {}

    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private final Clock clock;

    public SignInCodes(Clock clock) {
        this.clock = clock;
    }

    public Code issue() {
        return new Code(UUID.randomUUID().toString(), clock.instant().plus(LIFETIME));
    }
}
