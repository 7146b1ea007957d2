package dev.barid.policy;

/** Why a delivery must not be sent, or not yet. */
public enum SuppressionReason {
    CANCELLED,
    OPTED_OUT,
    NOT_OPTED_IN,
    EXPIRED,
    ENDPOINT_INACTIVE,
    COUNTRY_NOT_ALLOWED,
    REHEARSAL,
    UNKNOWN_TENANT,
    QUIET_HOURS,
    DUPLICATE,
    FREQUENCY_CAP
}
