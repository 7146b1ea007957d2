package dev.barid.shipment.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.tracking.ItemRejection;

/** Why a shipment is not registered, or not tracked any more. Callers see these as stable codes. */
public enum RegistrationReason {
    INVALID_NUMBER,
    CARRIER_NOT_DETECTED,
    INVALID_CARRIER,
    DETAILS_REQUIRED,
    REJECTED,
    THROTTLED,
    PROVIDER_UNAVAILABLE,
    ACCOUNT_PAUSED,
    NO_ANSWER,
    ATTEMPTS_EXHAUSTED,
    TOO_OLD,
    STOPPED,
    STOPPED_BY_PROVIDER,
    UNKNOWN_TO_PROVIDER,
    RESTART_USED,
    RESTART_FAILED,
    NUMBER_REUSED;

    static RegistrationReason of(ItemRejection rejection) {
        return switch (rejection) {
            case INVALID_NUMBER -> INVALID_NUMBER;
            case CARRIER_NOT_DETECTED -> CARRIER_NOT_DETECTED;
            case INVALID_CARRIER -> INVALID_CARRIER;
            case DETAILS_REQUIRED -> DETAILS_REQUIRED;
            case RESTART_USED -> RESTART_USED;
            case REJECTED -> REJECTED;
        };
    }

    static RegistrationReason of(Failure failure) {
        return switch (failure) {
            case THROTTLED, SENDER_THROTTLED -> THROTTLED;
            case ACCOUNT_INCIDENT, SENDER_INCIDENT -> ACCOUNT_PAUSED;
            case NO_ANSWER, SERVER_ERROR -> NO_ANSWER;
            case DEFERRED, UNAVAILABLE, WITHHELD -> PROVIDER_UNAVAILABLE;
        };
    }

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}
