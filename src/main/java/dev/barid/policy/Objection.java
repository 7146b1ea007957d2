package dev.barid.policy;

/** Why a delivery must not be sent. */
public enum Objection {
    OPTED_OUT,
    EXPIRED,
    COUNTRY_NOT_ALLOWED
}
