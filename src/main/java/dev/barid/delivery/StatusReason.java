package dev.barid.delivery;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;
import dev.barid.policy.SuppressionReason;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;

/** The stable code that says why a delivery is in its state. */
public enum StatusReason {
    OPTED_OUT,
    NOT_OPTED_IN,
    QUIET_HOURS,
    FREQUENCY_CAP,
    DUPLICATE,
    NO_ADDRESS,
    ENDPOINT_INACTIVE,
    INVALID_PARAMS,
    LOCAL_TIME_PASSED,
    PAUSED,
    AWAITING_EARLIER,
    NO_PROVIDER,
    COUNTRY_NOT_ALLOWED,
    REHEARSAL,
    UNKNOWN_TENANT,
    CANCELLED,
    EXPIRED,
    DISCARDED,
    INVALID_ADDRESS,
    REJECTED,
    NO_ROUTE,
    UNREACHABLE,
    EXPIRED_AT_PROVIDER,
    THROTTLED,
    PROVIDER_UNAVAILABLE,
    PROVIDER_ERROR,
    ACCOUNT_INCIDENT,
    NO_ANSWER,
    INTERRUPTED,
    DELIVERY_UNKNOWN,
    INTERNAL_ERROR;

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }

    public static StatusReason of(Refusal refusal) {
        return switch (refusal) {
            case INVALID_ADDRESS -> INVALID_ADDRESS;
            case OPTED_OUT -> OPTED_OUT;
            case REJECTED -> REJECTED;
            case NO_ROUTE -> NO_ROUTE;
            case UNREACHABLE, SUSPECT_ADDRESS -> UNREACHABLE;
            case EXPIRED_AT_PROVIDER -> EXPIRED_AT_PROVIDER;
            case OVER_LIMIT, SENDER_OVER_LIMIT -> THROTTLED;
            case ACCOUNT_FAULT, SENDER_FAULT -> ACCOUNT_INCIDENT;
        };
    }

    static StatusReason of(Failure failure) {
        return switch (failure) {
            case THROTTLED, SENDER_THROTTLED -> THROTTLED;
            case DEFERRED -> UNREACHABLE;
            case UNAVAILABLE, WITHHELD -> PROVIDER_UNAVAILABLE;
            case SERVER_ERROR -> PROVIDER_ERROR;
            case ACCOUNT_INCIDENT, SENDER_INCIDENT -> ACCOUNT_INCIDENT;
            case NO_ANSWER -> NO_ANSWER;
        };
    }

    static StatusReason of(SuppressionReason reason) {
        return switch (reason) {
            case CANCELLED -> CANCELLED;
            case OPTED_OUT -> OPTED_OUT;
            case NOT_OPTED_IN -> NOT_OPTED_IN;
            case EXPIRED -> EXPIRED;
            case ENDPOINT_INACTIVE -> ENDPOINT_INACTIVE;
            case REHEARSAL -> REHEARSAL;
            case UNKNOWN_TENANT -> UNKNOWN_TENANT;
            case QUIET_HOURS -> QUIET_HOURS;
            case DUPLICATE -> DUPLICATE;
            case FREQUENCY_CAP -> FREQUENCY_CAP;
            case COUNTRY_NOT_ALLOWED -> COUNTRY_NOT_ALLOWED;
        };
    }

    /** Whether a delivery that ends for this reason makes no fallback. */
    boolean endsFallback() {
        return switch (this) {
            case OPTED_OUT,
                    REHEARSAL,
                    QUIET_HOURS,
                    FREQUENCY_CAP,
                    DUPLICATE,
                    INVALID_PARAMS,
                    LOCAL_TIME_PASSED,
                    CANCELLED,
                    DISCARDED -> true;
            default -> false;
        };
    }
}
