package dev.barid.simulator.vonage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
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
        try {
            SignedJWT token = SignedJWT.parse(authorization.substring(BEARER.length()));
            JWTClaimsSet claims = token.getJWTClaimsSet();
            RSAPublicKey key = keysByApplication.get(requireNonNullElse(claims.getStringClaim("application_id"), ""));
            return key != null
                    && token.getHeader().getAlgorithm().equals(JWSAlgorithm.RS256)
                    && token.verify(new RSASSAVerifier(key))
                    && claims.getJWTID() != null
                    && isAlive(claims, now);
        } catch (ParseException | JOSEException | RuntimeException e) {
            // Nimbus throws unchecked exceptions too, as for a header that is the JSON null.
            return false;
        }
    }

    private static boolean isAlive(JWTClaimsSet claims, Instant now) {
        if (claims.getIssueTime() == null) {
            return false;
        }
        Instant issued = claims.getIssueTime().toInstant();
        Duration life = claims.getExpirationTime() == null
                ? DEFAULT_LIFETIME
                : Duration.between(issued, claims.getExpirationTime().toInstant());
        return life.compareTo(MIN_LIFETIME) >= 0
                && life.compareTo(MAX_LIFETIME) <= 0
                && now.isBefore(issued.plus(life));
    }
}
