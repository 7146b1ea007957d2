package dev.barid.notification.report;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.platform.Names;

/** What a report can be grouped and filtered by. */
public enum Dimension {
    TENANT,
    TYPE,
    CHANNEL,
    /** The account of a delivery's last call. One that is pending, or never had a call, has none. */
    PROVIDER;

    @JsonValue
    @Override
    public String toString() {
        return Names.of(this);
    }
}
