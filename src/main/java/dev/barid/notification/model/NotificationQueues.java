package dev.barid.notification.model;

import dev.barid.catalog.TrafficClass;
import dev.barid.queue.OutboxQueue;

/** The queues that notifications feed through the outbox. */
public final class NotificationQueues {
    private NotificationQueues() {}

    public static OutboxQueue fanOut(TrafficClass trafficClass) {
        return new OutboxQueue("fanout." + trafficClass, trafficClass);
    }

    public static OutboxQueue ordering(TrafficClass trafficClass) {
        return new OutboxQueue("order." + trafficClass, trafficClass);
    }

    public static OutboxQueue receipts(TrafficClass trafficClass) {
        return new OutboxQueue("receipts." + trafficClass, trafficClass);
    }
}
