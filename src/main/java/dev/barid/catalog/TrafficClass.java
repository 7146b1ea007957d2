package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.platform.Names;
import dev.barid.platform.database.Pool;

/** How urgent work is, most urgent first. A type has a class; a caller never chooses one. */
public enum TrafficClass {
    TRANSACTIONAL,
    NORMAL,
    BULK;

    @JsonValue
    @Override
    public String toString() {
        return Names.of(this);
    }

    /** The connections that this class's work uses after intake. */
    public Pool pool() {
        return this == TRANSACTIONAL ? Pool.URGENT : Pool.BACKGROUND;
    }
}
