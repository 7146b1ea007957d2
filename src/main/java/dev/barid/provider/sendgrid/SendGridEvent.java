package dev.barid.provider.sendgrid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.input.BadValue;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.email.BounceCause;
import dev.barid.provider.support.email.EnhancedStatusCodes;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One entry of a batch. Any field may be missing or of another type. */
final class SendGridEvent {
    private static final Pattern NAME = Pattern.compile("[a-z_]{1,40}");
    /** The reply's {@code X-Message-Id}, then a dot and whatever SendGridProvider adds. */
    private static final Pattern MESSAGE_ID = Pattern.compile("[\\w=+/-]{1,100}(?=\\.|\\z)");

    private static final Map<String, Refusal> DROPPED_FOR = Map.of(
            "bounced_address", Refusal.INVALID_ADDRESS,
            "invalid", Refusal.INVALID_ADDRESS,
            "unsubscribed_address", Refusal.OPTED_OUT,
            "spam_reporting_address", Refusal.OPTED_OUT,
            "recipient_list_over_package_quota", Refusal.ACCOUNT_FAULT,
            "spam_content", Refusal.REJECTED,
            "invalid_smtpapi_header", Refusal.REJECTED);

    private final JsonNode json;
    private final String name;

    SendGridEvent(JsonNode json) {
        this.json = json;
        this.name = json.path("event")
                .stringValueOpt()
                .filter(NAME.asMatchPredicate())
                .orElse("unknown");
    }

    ProviderEvent meaning() {
        // Through bytes, which turns half a surrogate pair into something that can be stored.
        String raw = new String(json.toString().getBytes(UTF_8), UTF_8);
        String id = text("sg_event_id").isEmpty() ? raw : text("sg_event_id");
        AttemptId attempt = AttemptId.parse(text(SendGridMail.ATTEMPT)).orElse(null);
        Matcher messageId = MESSAGE_ID.matcher(text("sg_message_id"));
        boolean hasMessageId = messageId.lookingAt();
        if (attempt == null && !hasMessageId) {
            return ofAddressAlone(id, raw);
        }
        return new ProviderEvent.Receipt(
                attempt, hasMessageId ? messageId.group() : "", name, report(), refusal(), code(), raw, id);
    }

    /** The hub's mail is in no SendGridProvider group, so leaving one says nothing of it. */
    private ProviderEvent ofAddressAlone(String id, String raw) {
        Refusal refusal = refusal();
        if (refusal == null
                || (refusal != Refusal.INVALID_ADDRESS && refusal != Refusal.OPTED_OUT)
                || name.equals("group_unsubscribe")) {
            return new ProviderEvent.Other(raw);
        }
        try {
            return new ProviderEvent.Suppression(id, EmailAddresses.normalise(text("email")), refusal, raw);
        } catch (BadValue noAddress) {
            return new ProviderEvent.Other(raw);
        }
    }

    private ReceiptStatus report() {
        return switch (name) {
            // SendGridProvider retries a deferred mail itself.
            case "processed", "deferred" -> ReceiptStatus.ACCEPTED;
            case "delivered" -> ReceiptStatus.DELIVERED;
            case "bounce", "dropped" -> ReceiptStatus.FAILED;
            // A machine's open is Apple's prefetch.
            case "open" -> json.path("sg_machine_open").asBoolean(false) ? ReceiptStatus.NOTED : ReceiptStatus.READ;
            // Scanners click too, and leaving a list does not undo a delivery.
            case "click", "spamreport", "unsubscribe", "group_unsubscribe", "group_resubscribe" -> ReceiptStatus.NOTED;
            default -> ReceiptStatus.UNMAPPED;
        };
    }

    private @Nullable Refusal refusal() {
        return switch (name) {
            case "bounce" -> refusalInBounce();
            case "dropped" -> DROPPED_FOR.getOrDefault(word("reason"), Refusal.REJECTED);
            case "spamreport", "unsubscribe", "group_unsubscribe" -> Refusal.OPTED_OUT;
            default -> null;
        };
    }

    /** SendGridProvider's own verdict proves a dead mailbox only where the server's reply names no other cause. */
    private Refusal refusalInBounce() {
        BounceCause cause = BounceCause.of(text("status"), text("reason"));
        boolean dead = cause == BounceCause.NO_MAILBOX
                || (cause == BounceCause.UNKNOWN
                        && word("bounce_classification").equals("invalid_address"));
        if (dead) {
            return word("type").equals("blocked") ? Refusal.REJECTED : Refusal.INVALID_ADDRESS;
        }
        return cause.refusal();
    }

    /** Never a reason that is not known, as it may quote the address. */
    private @Nullable String code() {
        if (name.equals("dropped")) {
            return DROPPED_FOR.containsKey(word("reason")) ? word("reason") : null;
        }
        return EnhancedStatusCodes.FORM.matcher(text("status")).matches() ? text("status") : null;
    }

    private String word(String field) {
        return text(field).toLowerCase(Locale.ROOT).replace(' ', '_');
    }

    private String text(String field) {
        return json.path(field).stringValueOpt().orElse("");
    }
}
