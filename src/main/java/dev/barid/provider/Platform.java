package dev.barid.provider;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.platform.Names;

/** Whose push service a device token belongs to. */
public enum Platform {
    APNS,
    FCM;

    @JsonValue
    @Override
    public String toString() {
        return Names.of(this);
    }
}
