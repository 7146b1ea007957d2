package dev.barid.notification.model;

import dev.barid.catalog.TrafficClass;
import dev.barid.queue.Lane;

/** The lanes of the outbox that notifications feed. */
public final class NotificationLanes {
    private NotificationLanes() {}

    public static Lane fanOut(TrafficClass trafficClass) {
        return new Lane("fanout", trafficClass);
    }

    public static Lane slices(TrafficClass trafficClass) {
        return new Lane("slices", trafficClass);
    }

    public static Lane ordering(TrafficClass trafficClass) {
        return new Lane("order", trafficClass);
    }

    public static Lane control(TrafficClass trafficClass) {
        return new Lane("control", trafficClass);
    }

    public static Lane receipts(TrafficClass trafficClass) {
        return new Lane("receipts", trafficClass);
    }
}
