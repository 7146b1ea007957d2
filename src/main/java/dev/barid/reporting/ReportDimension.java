package dev.barid.reporting;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;

/** What a report can be grouped and filtered by. */
public enum ReportDimension {
    TENANT,
    TYPE,
    CHANNEL,
    /** The account of a delivery's last call. A delivery that is pending, or was never sent, has none. */
    PROVIDER;

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}
