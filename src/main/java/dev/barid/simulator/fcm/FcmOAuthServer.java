package dev.barid.simulator.fcm;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.Jwt;
import dev.barid.simulator.core.http.SimulatedReply;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Google's OAuth server, which exchanges a service account's assertion for an access token. */
final class FcmOAuthServer {
    private static final String GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";

    /** Google's library keeps this audience wherever {@code token_uri} points. */
    private static final String AUDIENCE = "https://oauth2.googleapis.com/token";

    private static final Set<String> SCOPES = Set.of(
            "https://www.googleapis.com/auth/firebase.messaging", "https://www.googleapis.com/auth/cloud-platform");
    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    private final Map<String, Instant> expiryByAuthorization = new ConcurrentHashMap<>();
    private final Supplier<PublicKey> key;
    private final String email;
    private final String keyId;

    FcmOAuthServer(Supplier<PublicKey> key, String email, String keyId) {
        this.key = key;
        this.email = email;
        this.keyId = keyId;
    }

    SimulatedReply grant(String body, Instant now) {
        Map<String, String> form;
        try {
            form = FormCodec.decode(body);
        } catch (IllegalArgumentException e) {
            return error("invalid_request");
        }
        if (!GRANT.equals(form.get("grant_type"))) {
            return error("unsupported_grant_type");
        }
        Optional<Jwt> assertion =
                Jwt.parse(form.getOrDefault("assertion", "")).filter(jwt -> isAuthentic(jwt) && isCurrent(jwt, now));
        if (assertion.isEmpty()) {
            return error("invalid_grant");
        }
        if (Stream.of(assertion.get().claim("scope").split(" ", -1)).noneMatch(SCOPES::contains)) {
            return error("invalid_scope");
        }
        String token = "simulator." + UUID.randomUUID();
        expiryByAuthorization.values().removeIf(now::isAfter);
        expiryByAuthorization.put("Bearer " + token, now.plus(LIFETIME));
        return SimulatedReply.json(
                200,
                AnyJson.object()
                        .put("access_token", token)
                        .put("expires_in", LIFETIME.toSeconds() - 1)
                        .put("token_type", "Bearer"));
    }

    boolean accepts(@Nullable String authorization, Instant now) {
        return authorization != null && now.isBefore(expiryByAuthorization.getOrDefault(authorization, Instant.MIN));
    }

    void revokeAll() {
        expiryByAuthorization.clear();
    }

    static SimulatedReply error(String name) {
        return SimulatedReply.json(400, AnyJson.object().put("error", name).put("error_description", "Invalid JWT."));
    }

    private boolean isAuthentic(Jwt assertion) {
        return assertion.hasHeader("alg", "RS256")
                && assertion.hasHeader("kid", keyId)
                && assertion.claim("iss").equals(email)
                && assertion.claim("aud").equals(AUDIENCE)
                && assertion.isSignedBy(key.get(), "SHA256withRSA");
    }

    private static boolean isCurrent(Jwt assertion, Instant now) {
        Instant issued = assertion.time("iat");
        Instant expires = assertion.time("exp");
        return !issued.isAfter(now.plus(CLOCK_SKEW))
                && now.isBefore(expires)
                && !expires.isAfter(issued.plus(LIFETIME));
    }
}
