package dev.barid.catalog.reader;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;

/** What a type gets where it says nothing. Each class outlasts a provider's outage of some hours. */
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
