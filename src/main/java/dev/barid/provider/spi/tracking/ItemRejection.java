package dev.barid.provider.spi.tracking;

/** Why a tracking provider refuses a record. */
public enum ItemRejection {
    INVALID_NUMBER,
    CARRIER_NOT_DETECTED,
    /** The code is wrong, or the provider does not serve that carrier. */
    INVALID_CARRIER,
    /** The carrier wants a postal code, a country or the like. */
    DETAILS_REQUIRED,
    RESTART_USED,
    /** Any other reason, or an unknown code. */
    REJECTED
}
