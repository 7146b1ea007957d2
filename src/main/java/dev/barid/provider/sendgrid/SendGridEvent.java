package dev.barid.provider.sendgrid;

import static dev.barid.provider.spi.Refusal.ACCOUNT_FAULT;
import static dev.barid.provider.spi.Refusal.INVALID_ADDRESS;
import static dev.barid.provider.spi.Refusal.OPTED_OUT;
import static dev.barid.provider.spi.Refusal.REJECTED;

import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.input.BadValue;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import dev.barid.provider.support.email.BounceCause;
import dev.barid.provider.support.email.MailEvent;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One entry of a batch. Any field may be missing or of another type. */
final class SendGridEvent {
    private static final Pattern NAME = Pattern.compile("[a-z_]{1,40}");
    /** The reply's {@code X-Message-Id}, then a dot and whatever SendGrid adds. */
    private static final Pattern MESSAGE_ID = Pattern.compile("[\\w=+/-]{1,100}(?=\\.|\\z)");

    static final ErrorCodes DROPPED_FOR = ErrorCodes.NONE
            .with(INVALID_ADDRESS, "bounced_address", "dropped the mail, as the address has bounced before")
            .with(INVALID_ADDRESS, "invalid", "dropped the mail, as the address is not valid")
            .with(OPTED_OUT, "unsubscribed_address", "dropped the mail, as the recipient has unsubscribed")
            .with(OPTED_OUT, "spam_reporting_address", "dropped the mail, as the recipient has reported spam")
            .with(
                    ACCOUNT_FAULT,
                    "recipient_list_over_package_quota",
                    "dropped the mail, as the plan's quota is used up",
                    "Raise the plan's quota at SendGrid.")
            .with(
                    REJECTED,
                    "spam_content",
                    "dropped the mail, as its content looks like spam",
                    "Check the type's template.")
            .with(REJECTED, "invalid_smtpapi_header", "dropped the mail for a faulty X-SMTPAPI header");

    private final JsonNode json;
    private final String name;

    SendGridEvent(JsonNode json) {
        this.json = json;
        this.name = NAME.matcher(text("event")).matches() ? text("event") : "unknown";
    }

    ProviderEvent toEvent() {
        Matcher requestId = MESSAGE_ID.matcher(text("sg_message_id"));
        var event = new MailEvent(
                this::text,
                text("email"),
                requestId.lookingAt() ? requestId.group() : "",
                name,
                text("sg_event_id"),
                json.toString());
        if (event.isAboutACopy()) {
            return new ProviderEvent.Other(event.raw());
        }
        AttemptId attempt = event.attempt().orElse(null);
        if (attempt == null && event.messageId().isEmpty()) {
            return suppressionOrOther(event.id(), event.raw());
        }
        return new ProviderEvent.Receipt(
                attempt, event.idOfMail(), name, status(), refusal(), code(), event.raw(), event.id());
    }

    /** For an event that names only an address. The hub uses no SendGrid groups, so leaving a group is no opt-out. */
    private ProviderEvent suppressionOrOther(String id, String raw) {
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

    private ReceiptStatus status() {
        return switch (name) {
            // SendGrid retries a deferred mail itself.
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
            case "dropped" -> DROPPED_FOR.receiptRefusal(snakeCase("reason"));
            case "spamreport", "unsubscribe", "group_unsubscribe" -> Refusal.OPTED_OUT;
            default -> null;
        };
    }

    private Refusal refusalInBounce() {
        BounceCause cause = BounceCause.of(
                text("status"),
                text("reason"),
                snakeCase("bounce_classification").equals("invalid_address"));
        return cause == BounceCause.NO_MAILBOX && snakeCase("type").equals("blocked")
                ? Refusal.REJECTED
                : cause.refusal();
    }

    /** An unknown reason is left out, as it may quote the address. */
    private @Nullable String code() {
        if (name.equals("dropped")) {
            return DROPPED_FOR.find(snakeCase("reason")).isPresent() ? snakeCase("reason") : null;
        }
        return BounceCause.STATUS_CODE.matcher(text("status")).matches() ? text("status") : null;
    }

    private String snakeCase(String field) {
        return text(field).toLowerCase(Locale.ROOT).replace(' ', '_');
    }

    private String text(String field) {
        return json.path(field).stringValue("");
    }
}
