package dev.barid.simulator.vonage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.barid.simulator.TestSimulator;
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
public final class VonageAuthCheck {
    private static final String BASIC = "Basic "
            + Base64.getEncoder()
                    .encodeToString(
                            (TestSimulator.VONAGE_API_KEY + ":" + TestSimulator.VONAGE_API_SECRET).getBytes(UTF_8));
    private static final String BEARER = "Bearer ";
    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(30);
    private static final Duration USUAL_LIFE = Duration.ofMinutes(15);
    private static final Duration LONGEST_LIFE = Duration.ofHours(24);

    private final Map<String, RSAPublicKey> keysByApplication = new ConcurrentHashMap<>();

    public void addApplication(UUID id, RSAPublicKey key) {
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
                ? USUAL_LIFE
                : Duration.between(issued, claims.getExpirationTime().toInstant());
        return life.compareTo(SHORTEST_LIFE) >= 0
                && life.compareTo(LONGEST_LIFE) <= 0
                && now.isBefore(issued.plus(life));
    }
}
