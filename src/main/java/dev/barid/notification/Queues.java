package dev.barid.notification;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.OutboxQueue;

/** The queues that notifications feed through the outbox. */
public final class Queues {

    private Queues() {}

    public static OutboxQueue fanOut(TrafficClass trafficClass) {
        return new OutboxQueue("fanout." + trafficClass, trafficClass);
    }

    public static OutboxQueue lines(TrafficClass trafficClass) {
        return new OutboxQueue("order." + trafficClass, trafficClass);
    }

    public static OutboxQueue receipts(TrafficClass trafficClass) {
        return new OutboxQueue("receipts." + trafficClass, trafficClass);
    }
}
