package dev.barid.simulator.apns;

import dev.barid.simulator.PushServices;
import dev.barid.simulator.core.http.Jwt;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks provider tokens, and how often each connection changes its own. */
public final class ApnsAuthCheck {
    private static final String SCHEME = "bearer ";
    private static final Duration LIFE = Duration.ofHours(1);
    private static final Duration SOONEST_CHANGE = Duration.ofMinutes(20);

    private record Login(String authorization, Instant issuedAt, Instant firstSeen) {}

    private final Map<Integer, Login> byConnection = new ConcurrentHashMap<>();
    private final Supplier<PublicKey> key;

    public ApnsAuthCheck(Supplier<PublicKey> key) {
        this.key = key;
    }

    /** The reason for which Apple would refuse it. */
    public Optional<String> validate(@Nullable String authorization, int connection, Instant now) {
        if (authorization == null || !authorization.startsWith(SCHEME)) {
            return Optional.of("MissingProviderToken");
        }
        Login login = byConnection.get(connection);
        if (login == null || !login.authorization().equals(authorization)) {
            Optional<Jwt> token =
                    Jwt.parse(authorization.substring(SCHEME.length())).filter(this::isGenuine);
            if (token.isEmpty()) {
                return Optional.of("InvalidProviderToken");
            }
            if (login != null && now.isBefore(login.firstSeen().plus(SOONEST_CHANGE))) {
                return Optional.of("TooManyProviderTokenUpdates");
            }
            login = new Login(authorization, token.get().time("iat"), now);
            byConnection.put(connection, login);
        }
        return now.isAfter(login.issuedAt().plus(LIFE)) ? Optional.of("ExpiredProviderToken") : Optional.empty();
    }

    void connectionClosed(int connection) {
        byConnection.remove(connection);
    }

    /** The standard's signature is raw; Pushy's, and that of Apple's own sample, is DER. */
    private boolean isGenuine(Jwt token) {
        return token.hasHeader("alg", "ES256")
                && token.hasHeader("kid", PushServices.APNS_KEY_ID)
                && token.claim("iss").equals(PushServices.APNS_TEAM_ID)
                && (token.isSignedBy(key.get(), "SHA256withECDSAinP1363Format")
                        || token.isSignedBy(key.get(), "SHA256withECDSA"));
    }
}
