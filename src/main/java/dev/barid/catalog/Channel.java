package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;

public enum Channel {
    SMS,
    EMAIL,
    PUSH,
    INBOX;

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}
