package dev.barid.simulator.apns;

import dev.barid.simulator.core.http.Jwt;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks provider tokens, and how often each connection changes its token. */
final class ApnsAuthCheck {
    private static final String SCHEME = "bearer ";
    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final Duration MIN_TOKEN_AGE_TO_CHANGE = Duration.ofMinutes(20);

    private record SeenToken(String authorization, Instant issuedAt, Instant firstSeen) {}

    private final Map<Integer, SeenToken> byConnection = new ConcurrentHashMap<>();
    private final Supplier<PublicKey> key;

    ApnsAuthCheck(Supplier<PublicKey> key) {
        this.key = key;
    }

    /** Apple's reason for refusing the token; empty if the token is valid. */
    Optional<String> validate(@Nullable String authorization, int connection, Instant now) {
        if (authorization == null || !authorization.startsWith(SCHEME)) {
            return Optional.of("MissingProviderToken");
        }
        SeenToken login = byConnection.get(connection);
        if (login == null || !login.authorization().equals(authorization)) {
            Optional<Jwt> token =
                    Jwt.parse(authorization.substring(SCHEME.length())).filter(this::isAuthentic);
            if (token.isEmpty()) {
                return Optional.of("InvalidProviderToken");
            }
            if (login != null && now.isBefore(login.firstSeen().plus(MIN_TOKEN_AGE_TO_CHANGE))) {
                return Optional.of("TooManyProviderTokenUpdates");
            }
            login = new SeenToken(authorization, token.get().time("iat"), now);
            byConnection.put(connection, login);
        }
        return now.isAfter(login.issuedAt().plus(LIFETIME)) ? Optional.of("ExpiredProviderToken") : Optional.empty();
    }

    void connectionClosed(int connection) {
        byConnection.remove(connection);
    }

    /** Accepts a raw signature, as the standard has it, and DER, as Pushy and Apple's own sample send it. */
    private boolean isAuthentic(Jwt token) {
        return token.hasHeader("alg", "ES256")
                && token.hasHeader("kid", ApnsSimulator.KEY_ID)
                && token.claim("iss").equals(ApnsSimulator.TEAM_ID)
                && (token.isSignedBy(key.get(), "SHA256withECDSAinP1363Format")
                        || token.isSignedBy(key.get(), "SHA256withECDSA"));
    }
}
