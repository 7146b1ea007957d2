package dev.barid.simulator.core.message;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import java.net.URI;
import java.util.List;
import java.util.function.Consumer;

/** One provider as a test sees it: what it was asked, and how it should misbehave. Safe to use from any thread. */
public interface MessageSimulator {
    /** The newest 100,000 send requests, refused ones too, oldest first. */
    List<MessageCall> calls();

    List<MessageCall> callsTo(String to);

    /** The listener hears of each call before any latency, on the thread that serves it, and outlives a reset. */
    void onCall(Consumer<MessageCall> listener);

    Faults faults();

    /** Applies to the calls that arrive from now on. */
    void setFaults(Faults faults);

    /** Starts to post what {@link ReceiptMode#HELD} has kept so far, and returns without waiting. */
    void releaseHeldReceipts();

    /**
     * Plays a phone that texts one of the sender's numbers: posts the provider's signed inbound message, once and
     * whatever the faults, and returns the HTTP status of the answer. A STOP is not remembered.
     *
     * @param from a number with its plus
     * @param to a number with its plus, or a short code
     * @throws IllegalArgumentException when the URL is not on loopback, or a number is malformed
     * @throws java.io.UncheckedIOException when no answer comes
     * @throws UnsupportedOperationException when this is no SMS provider
     */
    int receiveText(URI webhook, String from, String to, String text);

    /** Forgets calls, messages, unsent receipts, faults and the count of connections, and drops unanswered calls. */
    void reset();

    /** False also for a refusal that this provider reports only in a receipt, as Vonage does an opt-out. */
    boolean canForce(ForcedOutcome outcome);

    /**
     * A recipient that brings the outcome about.
     *
     * @throws IllegalArgumentException when this provider's protocol has no such outcome
     */
    String recipientFor(ForcedOutcome outcome);

    /** The TCP connections seen since the start or the last reset. */
    int connections();
}
