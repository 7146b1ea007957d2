package dev.barid.provider.sendgrid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import dev.barid.infra.input.BadValue;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Batches of events, signed with ECDSA. */
record SendGridWebhook(PublicKey key) implements WebhookFormat {
    private static final String HEADER = "X-Twilio-Email-Event-Webhook-";

    /** Takes the key as SendGrid shows it, or in PEM's armour. */
    static PublicKey verificationKey(String text) {
        try {
            byte[] encoded = Base64.getDecoder().decode(text.replaceAll("-----[A-Z ]+-----|\\s", ""));
            return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BadValue("must be the verification key of SendGrid's signed Event Webhook, which begins MFkw");
        }
    }

    /** The timestamp's age is not checked, as a batch is retried for a day and a replayed event is a duplicate. */
    @Override
    public Signature verify(WebhookRequest request) {
        try {
            var ecdsa = java.security.Signature.getInstance("SHA256withECDSA");
            ecdsa.initVerify(key);
            ecdsa.update(request.header(HEADER + "Timestamp").orElse("").getBytes(UTF_8));
            ecdsa.update(request.body());
            byte[] signature = Base64.getDecoder()
                    .decode(request.header(HEADER + "Signature").orElse(""));
            return ecdsa.verify(signature) ? Signature.VALID : Signature.INVALID;
        } catch (SignatureException | IllegalArgumentException malformed) {
            return Signature.INVALID;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot check ECDSA with the account's key", e);
        }
    }

    @Override
    public List<ProviderEvent> read(WebhookRequest request) {
        JsonNode batch = Json.parseLeniently(request.text());
        return batch.isArray()
                ? batch.valueStream()
                        .map(event -> new SendGridEvent(event).toEvent())
                        .toList()
                : List.of(new ProviderEvent.Other(request.text()));
    }

    /** The webhook is set for the whole SendGrid account. */
    @Override
    public boolean isShared() {
        return true;
    }
}
