package dev.barid.provider.vonage;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.barid.provider.support.PrivateKeys;
import java.security.interfaces.RSAPrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** An application's bearer token. It is reused, as an RSA signature would cost more than the rest of a call. */
final class ApplicationTokens {
    private static final Duration LIFE = Duration.ofHours(1);
    /** Leaves half of the life to a call that waits for its connection, and to a clock that is behind Vonage's. */
    private static final Duration RENEW_AFTER = LIFE.dividedBy(2);

    private final String applicationId;
    private final RSAPrivateKey key;
    private final Clock clock;
    private String token = "";
    private Instant issuedAt = Instant.MIN;

    ApplicationTokens(String applicationId, RSAPrivateKey key, Clock clock) {
        this.applicationId = applicationId;
        this.key = key;
        this.clock = clock;
    }

    synchronized String authorization() {
        Instant now = clock.instant();
        // A clock that was set back has left a token from the future.
        if (now.isBefore(issuedAt) || !now.isBefore(issuedAt.plus(RENEW_AFTER))) {
            token = tokenIssuedAt(now);
            issuedAt = now;
        }
        return "Bearer " + token;
    }

    private String tokenIssuedAt(Instant now) {
        return PrivateKeys.sign(
                key,
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(JOSEObjectType.JWT)
                        .build(),
                new JWTClaimsSet.Builder()
                        .claim("application_id", applicationId)
                        .claim("iat", now.getEpochSecond())
                        .claim("exp", now.plus(LIFE).getEpochSecond())
                        .jwtID(UUID.randomUUID().toString())
                        .build());
    }
}
