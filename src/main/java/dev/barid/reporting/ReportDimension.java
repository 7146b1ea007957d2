package dev.barid.reporting;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.catalog.Channel;
import dev.barid.infra.EnumNames;
import dev.barid.infra.input.Parsers;

/** What a report can be grouped and filtered by. */
public enum ReportDimension {
    TENANT,
    TYPE,
    CHANNEL,
    /** The account of a delivery's last call. A delivery that is pending, or was never sent, has none. */
    PROVIDER;

    /** Accepts any name, because a report outlives the tenants, types and accounts in it. */
    public String parseValue(String text) {
        return this == CHANNEL ? Parsers.oneOf(Channel.class).apply(text).toString() : Parsers.name(text);
    }

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}
