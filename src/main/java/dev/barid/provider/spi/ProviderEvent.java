package dev.barid.provider.spi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.input.BadValue;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An event that a provider reports, by webhook, look-up or bounce. Events are stored as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
public sealed interface ProviderEvent {
    /** Equal for two copies of one event: the provider's event id, else its normalised fields. */
    String identity();

    /** The event as it came. It holds addresses, so it is only ever stored encrypted. */
    String raw();

    /**
     * A delivery receipt.
     *
     * @param messageId empty if the event has none
     * @param refusal the reason for a {@link ReceiptStatus#FAILED}, or the opt-out that a noted event brings
     * @param eventId the provider's own, if it has one
     */
    @JsonTypeName("Receipt")
    record Receipt(
            @JsonProperty("attempt") @Nullable AttemptId attempt,
            @JsonProperty("message_id") String messageId,
            @JsonProperty("status") String providerStatus,
            @JsonProperty("report") ReceiptStatus status,
            @JsonProperty("refusal") @Nullable Refusal refusal,
            @JsonProperty("code") @Nullable String code,
            @JsonProperty("raw") String raw,
            @JsonProperty("event_id") @Nullable String eventId)
            implements ProviderEvent {
        public Receipt(
                @Nullable AttemptId attempt,
                String messageId,
                String providerStatus,
                ReceiptStatus status,
                @Nullable Refusal refusal,
                @Nullable String code,
                String raw) {
            this(attempt, messageId, providerStatus, status, refusal, code, raw, null);
        }

        @Override
        public String identity() {
            return eventId != null ? eventId : messageId + " " + providerStatus + " " + code;
        }

        public Receipt withAttempt(AttemptId knownAttempt) {
            return new Receipt(knownAttempt, messageId, providerStatus, status, refusal, code, raw, eventId);
        }

        public Receipt withoutRaw() {
            return new Receipt(attempt, messageId, providerStatus, status, refusal, code, "", eventId);
        }

        @Override
        public String toString() {
            return "Receipt[" + messageId + " " + providerStatus + " " + code + "]";
        }
    }

    /**
     * A recipient texted one of our senders. Stored events name this type {@code Keyword}, and may have no text.
     *
     * @param senders the names of the sender that was texted, its number first
     * @param optOut whether the provider took it for a STOP or a START; null if it did not say
     */
    @JsonTypeName("Keyword")
    record InboundText(
            @JsonProperty("identity") String identity,
            @JsonProperty("address") String address,
            @JsonProperty("senders") List<String> senders,
            @JsonProperty("text") String text,
            @JsonProperty("opt_out") @Nullable Boolean optOut,
            @JsonProperty("raw") String raw)
            implements ProviderEvent {
        public InboundText {
            text = requireNonNullElse(text, "");
        }

        /** The address, normalised like a request's if it is a phone number. */
        public String phone() {
            try {
                return PhoneNumbers.normalise(address, null);
            } catch (BadValue noNumber) {
                return address;
            }
        }

        @Override
        public String toString() {
            return "InboundText[" + identity + "]";
        }
    }

    /** An address is dead or has opted out, and the provider does not say which message showed it. */
    @JsonTypeName("AddressNews")
    record Suppression(
            @JsonProperty("identity") String identity,
            @JsonProperty("address") String address,
            @JsonProperty("refusal") Refusal refusal,
            @JsonProperty("raw") String raw)
            implements ProviderEvent {
        @Override
        public String toString() {
            return "Suppression[" + refusal + "]";
        }
    }

    /**
     * An update on a parcel.
     *
     * @param carrier the provider's code
     * @param parcel the hub's id, if the provider gave it back
     * @param snapshot null if the update only says that tracking has stopped
     */
    @JsonTypeName("ParcelUpdate")
    record ParcelUpdate(
            @JsonProperty("identity") String identity,
            @JsonProperty("number") String number,
            @JsonProperty("carrier") @Nullable String carrier,
            @JsonProperty("parcel") @Nullable UUID parcel,
            @JsonProperty("provider_id") @Nullable String providerId,
            @JsonProperty("snapshot") @Nullable TrackingSnapshot snapshot,
            @JsonProperty("stopped") boolean stopped,
            @JsonProperty("raw") String raw)
            implements ProviderEvent {

        @Override
        public String toString() {
            return "ParcelUpdate[" + carrier + "]";
        }
    }

    /** A correctly signed event that the hub does not understand. */
    @JsonTypeName("Other")
    record Other(@JsonProperty("raw") String raw) implements ProviderEvent {
        @Override
        public String identity() {
            return raw;
        }

        @Override
        public String toString() {
            return "Other";
        }
    }
}
