package dev.barid.workflow;

import dev.barid.catalog.TrafficClass;
import dev.barid.queue.Lane;

/** The lanes of the outbox that workflows feed. */
final class WorkflowLanes {
    /** Nothing waits for this work: a run reads its notification's state before each step. */
    static final Lane CONTROL = new Lane("run-control", TrafficClass.NORMAL);

    private WorkflowLanes() {}

    static Lane runs(TrafficClass trafficClass) {
        return new Lane("runs", trafficClass);
    }

    static Lane digests(TrafficClass trafficClass) {
        return new Lane("digests", trafficClass);
    }
}
