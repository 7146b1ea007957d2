package dev.barid.provider.vonage;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.SignedJWT;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.WebhookFormat.Signature;
import dev.barid.provider.spi.WebhookRequest;
import java.text.ParseException;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.util.StringUtils;

/**
 * Checks the bearer token on Vonage's calls. The token's age is not checked, as retries go on for a day and a replayed
 * event changes nothing.
 */
record VonageSignature(Secret secret) {
    private static final String BEARER = "Bearer ";

    Signature of(WebhookRequest request) {
        String authorization = request.header("Authorization").orElse("");
        if (authorization.isBlank()) {
            return Signature.MISSING_FOR_NOW;
        }
        return StringUtils.startsWithIgnoreCase(authorization, BEARER)
                        && isValidFor(authorization.substring(BEARER.length()), request.body())
                ? Signature.VALID
                : Signature.INVALID;
    }

    /**
     * Vonage calls the body's hash optional. It is required here, or one captured token would authenticate any body.
     */
    private boolean isValidFor(String token, byte[] body) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            return jwt.getHeader().getAlgorithm().equals(JWSAlgorithm.HS256)
                    && jwt.verify(new MACVerifier(secret.bytes()))
                    && DigestUtils.sha256Hex(body).equals(jwt.getJWTClaimsSet().getStringClaim("payload_hash"));
        } catch (ParseException | JOSEException | RuntimeException e) {
            // Nimbus throws unchecked exceptions too, as for a header that is the JSON null.
            return false;
        }
    }
}
