package dev.barid.provider.support;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/** A signed token that serves many requests, and is replaced when it gets old. */
public final class ReusedToken {
    private final Function<Instant, String> issuer;
    private final Duration renewAfter;
    private final Duration maxSetBack;
    private final Clock clock;
    private String token;
    private Instant issuedAt;

    /** @param maxSetBack a token is replaced if the clock goes back to more than this before its issue */
    public ReusedToken(Function<Instant, String> issuer, Duration renewAfter, Duration maxSetBack, Clock clock) {
        this.issuer = issuer;
        this.renewAfter = renewAfter;
        this.maxSetBack = maxSetBack;
        this.clock = clock;
        this.issuedAt = clock.instant();
        this.token = issuer.apply(issuedAt);
    }

    public synchronized String current() {
        Instant now = clock.instant();
        if (now.isBefore(issuedAt.minus(maxSetBack)) || !now.isBefore(issuedAt.plus(renewAfter))) {
            token = issuer.apply(now);
            issuedAt = now;
        }
        return token;
    }
}
