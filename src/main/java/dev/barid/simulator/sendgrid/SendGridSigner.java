package dev.barid.simulator.sendgrid;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

/** Signs a batch as the Event Webhook does. The key is no secret, so that an account's file can name it beforehand. */
final class SendGridSigner {
    /** The public half of the P-256 key whose scalar is the bytes 1 to 32. */
    static final String VERIFICATION_KEY =
            "MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEUVw9brnjlrkE0/7Kf1T9zQzB6Ze/N13KUVrQpsO0A19FNr46UPMY+/mlR1kCoiFQK+8NV+CMU7LMClbxfZ+TVA==";

    private SendGridSigner() {}

    static Map<String, String> headersFor(String body, Instant at) {
        String timestamp = Long.toString(at.getEpochSecond());
        try {
            Signature ecdsa = Signature.getInstance("SHA256withECDSA");
            ecdsa.initSign(signingKey());
            ecdsa.update((timestamp + body).getBytes(UTF_8));
            return Map.of(
                    "Content-Type",
                    "application/json;charset=utf-8",
                    "X-Twilio-Email-Event-Webhook-Timestamp",
                    timestamp,
                    "X-Twilio-Email-Event-Webhook-Signature",
                    Base64.getEncoder().encodeToString(ecdsa.sign()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do ECDSA", e);
        }
    }

    private static PrivateKey signingKey() throws GeneralSecurityException {
        byte[] scalar = new byte[32];
        for (int i = 0; i < scalar.length; i++) {
            scalar[i] = (byte) (i + 1);
        }
        KeyFactory keys = KeyFactory.getInstance("EC");
        var verification = (ECPublicKey)
                keys.generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(VERIFICATION_KEY)));
        return keys.generatePrivate(new ECPrivateKeySpec(new BigInteger(1, scalar), verification.getParams()));
    }
}
