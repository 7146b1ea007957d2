package dev.barid.simulator;

import java.util.List;
import java.util.function.Consumer;

/** One provider as a test sees it: what it was asked, and how it should misbehave. Safe to use from any thread. */
public interface SimulatedProvider {
    /** The newest 100,000 send requests, refused ones too, oldest first. */
    List<Call> calls();

    List<Call> callsTo(String to);

    /** The listener hears of each call before any latency, on the thread that serves it, and outlives a reset. */
    void onCall(Consumer<Call> listener);

    Faults faults();

    /** Applies to the calls that arrive from now on. */
    void setFaults(Faults faults);

    /** Starts to post what {@link Receipts#HELD} has kept so far, and returns without waiting. */
    void releaseHeldReceipts();

    /** Forgets calls, messages, unsent receipts, faults and the count of connections, and drops unanswered calls. */
    void reset();

    /** False also for a refusal that this provider reports only in a receipt, as Vonage does an opt-out. */
    boolean canForce(Forced outcome);

    /**
     * A recipient that brings the outcome about.
     *
     * @throws IllegalArgumentException when this provider's protocol has no such outcome
     */
    String recipientFor(Forced outcome);

    /** The TCP connections seen since the start or the last reset. */
    int connections();
}
