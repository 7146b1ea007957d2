package dev.barid.delivery;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import org.jspecify.annotations.Nullable;

/**
 * One thing that keeps a delivery from being sent. An expired delivery stores those of its last moment.
 *
 * @param account with {@code tenant} and {@code trafficClass}, the scope of a pause, in which null stands for all
 * @param detail who made a pause, or the provider's code behind an incident
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record WaitCause(
        @JsonProperty("kind") Kind kind,
        @JsonProperty("account") @Nullable String account,
        @JsonProperty("tenant") @Nullable String tenant,
        @JsonProperty("traffic_class") @Nullable TrafficClass trafficClass,
        @JsonProperty("detail") @Nullable String detail,
        @JsonProperty("reason") @Nullable StatusReason reason) {
    public enum Kind {
        /** An operator paused the work. */
        PAUSE,
        /** The provider refused the account, or asked for a long wait. */
        INCIDENT,
        BREAKER_OPEN,
        /** The delivery's own {@code reason}, such as the failure of its last attempt. */
        OWN_REASON,
        /** Nothing but the work ahead of it. */
        QUEUE,
        /** It was made only after its expiry. */
        LATE_START
    }

    static WaitCause of(Kind kind, @Nullable String account) {
        return new WaitCause(kind, account, null, null, null, null);
    }

    static WaitCause of(StatusReason reason) {
        return new WaitCause(Kind.OWN_REASON, null, null, null, null, reason);
    }
}
