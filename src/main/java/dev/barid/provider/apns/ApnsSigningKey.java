package dev.barid.provider.apns;

import dev.barid.provider.support.PrivateKeys;
import dev.barid.provider.support.ReusedToken;
import java.security.interfaces.ECPrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** A team's {@code .p8} key. */
record ApnsSigningKey(String teamId, String keyId, ECPrivateKey key) {
    /** Halfway between the 20 minutes before which Apple refuses a new token and the 60 after which it refuses the old. */
    private static final Duration RENEW_AFTER = Duration.ofMinutes(40);

    /**
     * The {@code authorization} header of one connection. Apple counts token changes for each connection, so a shared
     * token would change too soon on a connection that was opened late in the token's life.
     */
    ReusedToken newToken(Clock clock) {
        return new ReusedToken(this::authorizationAt, RENEW_AFTER, RENEW_AFTER, clock);
    }

    private String authorizationAt(Instant now) {
        return "bearer " + PrivateKeys.sign(key, keyId, Map.of("iss", teamId, "iat", now.getEpochSecond()));
    }

    @Override
    public String toString() {
        return "ApnsSigningKey[" + keyId + "]";
    }
}
