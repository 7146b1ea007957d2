package dev.barid.catalog.reader;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;

/** The defaults of a type, by its class. They let a delivery outlast a provider's outage of several hours. */
record ClassDefaults(Duration ttl, int maxAttempts) {
    static ClassDefaults of(TrafficClass trafficClass) {
        return switch (trafficClass) {
            case TRANSACTIONAL -> new ClassDefaults(Duration.ofHours(12), 200);
            case NORMAL -> new ClassDefaults(Duration.ofHours(24), 100);
            case BULK -> new ClassDefaults(Duration.ofHours(24), 50);
            case LIVE, BACKFILL, RECONCILE -> throw new IllegalArgumentException("No type is of class " + trafficClass);
        };
    }
}
