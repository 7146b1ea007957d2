package dev.barid.provider.support;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import dev.barid.infra.input.BadValue;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.RSAPrivateKey;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Reads the PEM keys that accounts log in with, and signs their tokens. */
public final class PrivateKeys {
    /** The least that RS256 allows. */
    private static final int MIN_RSA_BITS = 2048;

    private PrivateKeys() {}

    public static RSAPrivateKey rsa(String pem) {
        if (parse(pem) instanceof RSAPrivateKey key && key.getModulus().bitLength() >= MIN_RSA_BITS) {
            return key;
        }
        throw new BadValue("must be an RSA key of at least " + MIN_RSA_BITS + " bits");
    }

    public static ECPrivateKey p256(String pem) {
        if (parse(pem) instanceof ECPrivateKey key && Curve.P_256.equals(Curve.forECParameterSpec(key.getParams()))) {
            return key;
        }
        throw new BadValue("must be an elliptic-curve key on P-256");
    }

    /** Signs a JWT: RS256 with a key from {@link #rsa}, or ES256 with a key from {@link #p256}. */
    public static String sign(PrivateKey key, @Nullable String keyId, Map<String, Object> claims) {
        var header = key instanceof ECPrivateKey
                ? new JWSHeader.Builder(JWSAlgorithm.ES256)
                : new JWSHeader.Builder(JWSAlgorithm.RS256).type(JOSEObjectType.JWT);
        var jwt = new JWSObject(header.keyID(keyId).build(), new Payload(claims));
        try {
            jwt.sign(key instanceof ECPrivateKey elliptic ? new ECDSASigner(elliptic) : new RSASSASigner(key));
            return jwt.serialize();
        } catch (JOSEException e) {
            throw new IllegalStateException(
                    "An account's key cannot sign with " + jwt.getHeader().getAlgorithm(), e);
        }
    }

    private static @Nullable PrivateKey parse(String pem) {
        try {
            // In an environment variable, a line break is often written as \n.
            return PemContent.of(pem.replace("\\n", "\n")).getPrivateKey();
        } catch (IllegalStateException | IllegalArgumentException e) {
            throw new BadValue("must be the text of an unencrypted PEM private key, with its line breaks");
        }
    }
}
