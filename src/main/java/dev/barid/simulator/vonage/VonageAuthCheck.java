package dev.barid.simulator.vonage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.core.http.Jwt;
import java.security.interfaces.RSAPublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Vonage's two ways to log in: the account's key and secret, or a token signed by one of its applications. */
final class VonageAuthCheck {
    private static final String BASIC = "Basic "
            + Base64.getEncoder()
                    .encodeToString((VonageSimulator.API_KEY + ":" + VonageSimulator.API_SECRET).getBytes(UTF_8));
    private static final String BEARER = "Bearer ";
    private static final Duration MIN_LIFETIME = Duration.ofSeconds(30);
    private static final Duration DEFAULT_LIFETIME = Duration.ofMinutes(15);
    private static final Duration MAX_LIFETIME = Duration.ofHours(24);

    private final Map<String, RSAPublicKey> keysByApplication = new ConcurrentHashMap<>();

    void addApplication(UUID id, RSAPublicKey key) {
        keysByApplication.put(id.toString(), key);
    }

    boolean accepts(@Nullable String authorization, Instant now) {
        if (authorization == null || !authorization.startsWith(BEARER)) {
            return BASIC.equals(authorization);
        }
        return Jwt.parse(authorization.substring(BEARER.length()))
                .filter(token -> isAuthentic(token) && isAlive(token, now))
                .isPresent();
    }

    private boolean isAuthentic(Jwt token) {
        RSAPublicKey key = keysByApplication.get(token.claim("application_id"));
        return key != null
                && token.hasHeader("alg", "RS256")
                && token.isSignedBy(key, "SHA256withRSA")
                && token.claims().path("jti").isString();
    }

    private static boolean isAlive(Jwt token, Instant now) {
        Instant issued = token.time("iat");
        Duration life =
                token.claims().hasNonNull("exp") ? Duration.between(issued, token.time("exp")) : DEFAULT_LIFETIME;
        return token.claims().path("iat").isNumber()
                && life.compareTo(MIN_LIFETIME) >= 0
                && life.compareTo(MAX_LIFETIME) <= 0
                && now.isBefore(issued.plus(life));
    }
}
