package dev.barid.ingress.jms;

import dev.barid.catalog.TrafficClass;
import org.jspecify.annotations.Nullable;

/** The queues on which a tenant's requests wait. One route reads each of them for all tenants. */
enum IntakeQueue {
    /** Producers send every notification here, and the transactional ones stay. */
    NOTIFICATIONS("notifications", null),
    NORMAL("notifications.normal", TrafficClass.NORMAL),
    BULK("notifications.bulk", TrafficClass.BULK),
    SHIPMENTS("shipments", null);

    /** The end of the queue's name, and of its route's. */
    final String suffix;

    /** The class that the broker diverts to this queue, or null if producers send to it. */
    final @Nullable TrafficClass divertedClass;

    IntakeQueue(String suffix, @Nullable TrafficClass divertedClass) {
        this.suffix = suffix;
        this.divertedClass = divertedClass;
    }
}
