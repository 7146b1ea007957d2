package dev.barid.provider.apns;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.barid.provider.support.PrivateKeys;
import java.security.interfaces.ECPrivateKey;
import java.time.Instant;

/** A team's {@code .p8} key. */
record ApnsSigningKey(String teamId, String keyId, ECPrivateKey key) {
    String tokenIssuedAt(Instant now) {
        return PrivateKeys.sign(
                key,
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(keyId).build(),
                new JWTClaimsSet.Builder()
                        .issuer(teamId)
                        .claim("iat", now.getEpochSecond())
                        .build());
    }

    @Override
    public String toString() {
        return "ApnsSigningKey[" + keyId + "]";
    }
}
