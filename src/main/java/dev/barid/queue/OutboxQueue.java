package dev.barid.queue;

import dev.barid.catalog.TrafficClass;

/** A broker queue that is fed from the outbox, and the class whose threads and connections serve it. */
public record OutboxQueue(String name, TrafficClass trafficClass) {}
