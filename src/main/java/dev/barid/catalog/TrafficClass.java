package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;
import dev.barid.infra.db.Pool;
import java.util.List;

/** How urgent work is, most urgent first. Messages and shipments each have three classes, and never share a budget. */
public enum TrafficClass {
    TRANSACTIONAL,
    NORMAL,
    BULK,
    /** Shipments that are in transit now. */
    LIVE,
    /** Imports of past shipments. */
    BACKFILL,
    /** Every call about a shipment that does not register it. */
    RECONCILE;

    /** A notification's class comes from its type. A caller never chooses it. */
    public static final List<TrafficClass> OF_MESSAGES = List.of(TRANSACTIONAL, NORMAL, BULK);

    public static final List<TrafficClass> OF_TRACKING = List.of(LIVE, BACKFILL, RECONCILE);

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }

    /** The connection pool for this class's work after intake. */
    public Pool pool() {
        return switch (this) {
            case TRANSACTIONAL -> Pool.URGENT;
            case NORMAL, BULK -> Pool.BACKGROUND;
            case LIVE, BACKFILL, RECONCILE -> Pool.TRACKING;
        };
    }
}
