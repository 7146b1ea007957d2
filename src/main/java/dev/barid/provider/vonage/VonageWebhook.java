package dev.barid.provider.vonage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.HmacSha256;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import java.security.Signature;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/** Status events and inbound messages, one to a call. */
record VonageWebhook(Secret secret, VonageCodes codes) implements WebhookFormat {
    /** Ids and statuses are stored in the clear, so they must not be free text. */
    private static final Pattern IDENTIFIER = Pattern.compile("[\\w-]{1,64}");

    private static final String BEARER = "Bearer ";
    private static final Pattern PHONE_NUMBER = Pattern.compile("\\+?[1-9]\\d{6,14}");
    private static final Pattern NUMBER_OR_SHORT_CODE = Pattern.compile("\\+?\\d{3,15}");

    /** The bearer token's age is not checked, as retries go on for a day and a replayed event changes nothing. */
    @Override
    public Signature verify(WebhookRequest request) {
        String authorization = request.header("Authorization").orElse("");
        if (authorization.isBlank()) {
            return Signature.MISSING_FOR_NOW;
        }
        boolean valid = StringUtils.startsWithIgnoreCase(authorization, BEARER)
                && isValidFor(authorization.substring(BEARER.length()), request.body());
        return valid ? Signature.VALID : Signature.INVALID;
    }

    /**
     * Checks a JWT that is signed with HS256, and parses none of it before the signature holds. Vonage calls the body's
     * hash optional. It is required here, or one captured token would fit any body.
     */
    private boolean isValidFor(String token, byte[] body) {
        String[] parts = token.strip().split("\\.", 3);
        if (parts.length < 3) {
            return false;
        }
        byte[] mac = HmacSha256.of(secret.bytes(), (parts[0] + "." + parts[1]).getBytes(UTF_8));
        return Signature.compare(Base64.getUrlEncoder().withoutPadding().encodeToString(mac), parts[2])
                        == Signature.VALID
                && holds(parts[0], "alg", "HS256")
                && holds(parts[1], "payload_hash", DigestUtils.sha256Hex(body));
    }

    private static boolean holds(String tokenPart, String name, String value) {
        try {
            return Json.stringIn(new String(Base64.getUrlDecoder().decode(tokenPart), UTF_8), name)
                    .equals(value);
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    @Override
    public List<ProviderEvent> read(WebhookRequest request) {
        String raw = request.text();
        return List.of(parse(raw).orElseGet(() -> new ProviderEvent.Other(raw)));
    }

    private Optional<ProviderEvent> parse(String raw) {
        JsonNode event = Json.parseLeniently(raw);
        return string(event, "message_uuid", IDENTIFIER)
                .flatMap(id -> event.has("status")
                        ? string(event, "status", IDENTIFIER).map(status -> receipt(id, status, event, raw))
                        : inboundText(id, event, raw));
    }

    /** The status decides: an error also comes with {@code submitted}, while the carrier goes on trying. */
    private ProviderEvent receipt(String id, String status, JsonNode event, String raw) {
        ReceiptStatus receiptStatus = switch (status) {
            case "submitted" -> ReceiptStatus.ACCEPTED;
            case "delivered" -> ReceiptStatus.DELIVERED;
            case "rejected", "undeliverable" -> ReceiptStatus.FAILED;
            default -> ReceiptStatus.UNMAPPED;
        };
        AttemptId attempt =
                string(event, "client_ref").flatMap(AttemptId::parse).orElse(null);
        String code = event.has("error") ? VonageCodes.codeOf(event.path("error")) : null;
        Refusal refusal = receiptStatus == ReceiptStatus.FAILED ? codes.inReceipt(code) : null;
        return new ProviderEvent.Receipt(attempt, id, status, receiptStatus, refusal, code, raw);
    }

    /** Vonage's own {@code keyword} is left out: it is the first word, which would take "End of day" for a STOP. */
    private static Optional<ProviderEvent> inboundText(String id, JsonNode event, String raw) {
        // An application's webhook also gets the messages of its other channels.
        if (string(event, "channel").filter("sms"::equals).isEmpty()) {
            return Optional.empty();
        }
        // An account's file may spell its sender either way.
        List<String> senders = string(event, "to", NUMBER_OR_SHORT_CODE)
                .map(to -> List.of("+" + digitsOf(to), digitsOf(to)))
                .orElse(List.of());
        return string(event, "text")
                .flatMap(text -> string(event, "from", PHONE_NUMBER)
                        .map(from ->
                                new ProviderEvent.InboundText(id, "+" + digitsOf(from), senders, text, null, raw)));
    }

    private static String digitsOf(String number) {
        return number.replace("+", "");
    }

    private static Optional<String> string(JsonNode event, String name) {
        return event.path(name).stringValueOpt();
    }

    private static Optional<String> string(JsonNode event, String name, Pattern form) {
        return string(event, name).filter(form.asMatchPredicate());
    }
}
