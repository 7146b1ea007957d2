package dev.barid.simulator.vonage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookRetries;
import dev.barid.simulator.core.receipt.WebhookRetries.Failure;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.node.ObjectNode;

/** What all of Vonage's calls to a customer share: their first fields, their signature and their retries. */
final class VonageWebhooks {
    /** Vonage retries for a day. The simulator makes the first eight retries, without the waits. */
    private static final WebhookRetries UNTIL_200 =
            new WebhookRetries(8, Set.of(Failure.values()), Duration.ofSeconds(15), Duration.ofSeconds(15));

    private VonageWebhooks() {}

    static ObjectNode event(String messageId, String from, String to, Instant at) {
        return AnyJson.object()
                .put("message_uuid", messageId)
                .put("to", to)
                .put("from", from)
                .put("channel", "sms")
                .put("timestamp", at.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    static WebhookPost signed(URI url, ObjectNode event, Instant at) {
        String body = event.toString();
        return new WebhookPost(
                url,
                Map.of("Content-Type", "application/json", "Authorization", "Bearer " + tokenFor(body, at)),
                body,
                UNTIL_200);
    }

    private static String tokenFor(String body, Instant at) {
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.HS256)
                        .type(JOSEObjectType.JWT)
                        .build(),
                new JWTClaimsSet.Builder()
                        .claim("iat", at.getEpochSecond())
                        .jwtID(UUID.randomUUID().toString())
                        .issuer("Vonage")
                        .claim("payload_hash", DigestUtils.sha256Hex(body.getBytes(UTF_8)))
                        .claim("api_key", VonageSimulator.API_KEY)
                        .build());
        try {
            token.sign(new MACSigner(VonageSimulator.SIGNATURE_SECRET));
            return token.serialize();
        } catch (JOSEException e) {
            throw new IllegalStateException("Every JDK has HMAC-SHA256", e);
        }
    }
}
