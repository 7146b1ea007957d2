package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.platform.Names;

public enum Channel {
    SMS,
    EMAIL,
    PUSH,
    INBOX;

    @JsonValue
    @Override
    public String toString() {
        return Names.of(this);
    }
}
