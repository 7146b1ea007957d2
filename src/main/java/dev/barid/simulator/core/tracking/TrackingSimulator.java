package dev.barid.simulator.core.tracking;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import java.net.URI;
import java.time.Instant;
import java.util.List;

/** One tracking provider as a test sees it. Numbers match in any letter case. Safe to use from any thread. */
public interface TrackingSimulator {
    enum Stage {
        INFO_RECEIVED,
        IN_TRANSIT,
        OUT_FOR_DELIVERY,
        AVAILABLE_FOR_PICKUP,
        DELIVERY_FAILED,
        DELIVERED,
        RETURNED
    }

    /** The newest 100,000 requests to any endpoint, refused ones too, oldest first. */
    List<TrackingCall> calls();

    Faults faults();

    /** Applies to the calls and scans from now on. */
    void setFaults(Faults faults);

    /**
     * Outlives a reset.
     *
     * @throws IllegalArgumentException when the URL is not on loopback
     */
    void postEventsTo(URI webhook);

    /** The registrations paid for since the last reset. */
    int charges();

    /** One for each carrier of the number. Deleting and registering again is charged again. */
    int chargesFor(String number);

    /** Whether the number is registered and not stopped, under any carrier. */
    boolean isTracking(String number);

    /** How many more registrations the plan pays for: 1,000,000 at the start and after a reset. */
    void setAllowance(int left);

    /**
     * Adds a scan under every carrier of the number, makes it the status, and starts to push the whole snapshot as
     * {@link Faults#receipts()} says. A stopped number takes the scan and stays stopped.
     *
     * @param at the carrier's time for the scan; the snapshot is dated by the simulator's clock
     * @throws IllegalArgumentException when the number is not registered
     */
    void scan(String number, Stage stage, Instant at);

    /**
     * The provider stops tracking by itself, and pushes that. Nothing happens to a number that is stopped.
     *
     * @throws IllegalArgumentException when the number is not registered
     */
    void expire(String number);

    /** Starts to post what {@link ReceiptMode#HELD} kept: each number's newest first if the faults now say REVERSED. */
    void releaseHeldPushes();

    /**
     * Signs this exact body, posts it once whatever the faults, and returns the HTTP status of the answer.
     *
     * @throws IllegalStateException when no webhook is set
     * @throws java.io.UncheckedIOException when no answer comes
     */
    int post(String exactBody);

    /** Forgets calls, numbers, charges, the allowance, unsent pushes and faults, and drops unanswered calls. */
    void reset();
}
