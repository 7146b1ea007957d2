package dev.barid.provider.apns;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * One connection's JWT. Apple counts token changes for each connection, so a shared token would change too soon on a
 * connection that was opened late in the token's life.
 */
final class ProviderToken {
    /** Halfway between the 20 minutes before which Apple refuses a new token and the 60 after which it refuses the old. */
    private static final Duration RENEW_AFTER = Duration.ofMinutes(40);

    private final ApnsSigningKey key;
    private final Clock clock;
    private String token;
    private Instant issuedAt;

    ProviderToken(ApnsSigningKey key, Clock clock) {
        this.key = key;
        this.clock = clock;
        this.issuedAt = clock.instant();
        this.token = key.tokenIssuedAt(issuedAt);
    }

    synchronized String authorization() {
        Instant now = clock.instant();
        // A clock that was set far back has left a token from the future.
        if (Duration.between(issuedAt, now).abs().compareTo(RENEW_AFTER) >= 0) {
            token = key.tokenIssuedAt(now);
            issuedAt = now;
        }
        return "bearer " + token;
    }
}
