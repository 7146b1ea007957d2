package dev.barid.simulator.core.tracking;

import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.ControlRequest;
import dev.barid.simulator.core.ProviderSimulator;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookPoster;
import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.commons.lang3.Validate;

/** A tracking provider's parcels, their scans and the pushes about them. Numbers match in any letter case. */
public abstract class TrackingSimulator extends ProviderSimulator {
    public enum Stage {
        INFO_RECEIVED,
        IN_TRANSIT,
        OUT_FOR_DELIVERY,
        AVAILABLE_FOR_PICKUP,
        DELIVERY_FAILED,
        DELIVERED,
        RETURNED
    }

    protected final RegisteredParcels parcels = new RegisteredParcels();
    final CallLog<TrackingCall> callLog = new CallLog<>(TrackingCall::at);
    private final TrackingPushes pushes = new TrackingPushes(delays, receiptSender);

    TrackingSimulator(SimulatorContext context) {
        super(context);
    }

    /** Adds the scan to the parcel, and returns the body of the push. */
    protected abstract String applyScan(SimulatedParcel parcel, Scan scan);

    protected abstract String expiryPushOf(SimulatedParcel parcel);

    protected abstract WebhookPost signed(URI webhook, String body);

    /**
     * Adds a scan under every carrier of the number, makes it the status, and starts to push the whole snapshot as
     * {@link Faults#receipts()} says. A stopped number takes the scan and stays stopped.
     *
     * @param at the carrier's time for the scan; the snapshot is dated by the simulator's clock
     * @throws IllegalArgumentException when the number is not registered
     */
    public final synchronized void scan(String number, Stage stage, Instant at) {
        var scan = new Scan(stage, inSeconds(at), now());
        for (SimulatedParcel parcel : registered(number)) {
            push(parcel, applyScan(parcel, scan));
        }
    }

    /**
     * Sets the days on which the parcel is expected. The next push or look-up has them.
     *
     * @throws IllegalArgumentException when the number is not registered
     */
    public final synchronized void estimate(String number, LocalDate from, LocalDate to) {
        registered(number).forEach(parcel -> parcel.expect(new SimulatedParcel.Estimate(from, to)));
    }

    /**
     * The provider stops tracking by itself, and pushes that. Nothing happens to a number that is stopped.
     *
     * @throws IllegalArgumentException when the number is not registered
     */
    public final synchronized void expire(String number) {
        for (SimulatedParcel parcel : registered(number)) {
            if (parcel.isTracking()) {
                parcel.stop(new SimulatedParcel.Stop(now(), false));
                push(parcel, expiryPushOf(parcel));
            }
        }
    }

    private List<SimulatedParcel> registered(String number) {
        List<SimulatedParcel> found = parcels.withNumber(number);
        Validate.isTrue(!found.isEmpty(), "%s is not registered", number);
        return found;
    }

    private void push(SimulatedParcel parcel, String body) {
        var push = new TrackingPushes.PendingPush(
                parcel.number, url -> signed(url, body), status -> pushed(parcel, status));
        pushes.send(push, faults());
    }

    private synchronized void pushed(SimulatedParcel parcel, int status) {
        parcel.pushed(new SimulatedParcel.PushAttempt(now(), status));
    }

    /** Starts to post the held pushes: each number's newest first if the faults now say {@code REVERSED}. */
    public final void releaseHeldPushes() {
        pushes.releaseHeld(faults());
    }

    /**
     * Signs this exact body, posts it once whatever the faults, and returns the HTTP status of the answer.
     *
     * @throws IllegalStateException when no webhook is set
     * @throws java.io.UncheckedIOException when no answer comes
     */
    public final int post(String exactBody) {
        return WebhookPoster.postOnce(signed(pushes.webhook.required(), exactBody));
    }

    /**
     * Sets the account's webhook, which outlives a reset.
     *
     * @throws IllegalArgumentException when the URL is not on loopback
     */
    public final void postEventsTo(URI webhook) {
        pushes.webhook.set(webhook);
    }

    /** The newest 100,000 requests to any endpoint, refused ones too, oldest first. */
    public final List<TrackingCall> calls() {
        return callLog.matching(call -> true);
    }

    /** The registrations paid for since the last reset. */
    public final synchronized int charges() {
        return parcels.charges();
    }

    /** A number is charged once for each carrier, and again if it is deleted and registered again. */
    public final synchronized int chargesFor(String number) {
        return parcels.chargesFor(number);
    }

    /** Whether the number is registered and not stopped, under any carrier. */
    public final synchronized boolean isTracking(String number) {
        return parcels.withNumber(number).stream().anyMatch(SimulatedParcel::isTracking);
    }

    /** How many more registrations the plan pays for: 1,000,000 at the start and after a reset. */
    public final synchronized void setAllowance(int left) {
        parcels.setAllowance(left);
    }

    @Override
    protected SimulatedReply control(ControlRequest request) {
        return TrackingControl.answer(this, request, clock.instant());
    }

    @Override
    protected synchronized void clear() {
        pushes.discardUnsent();
        parcels.clear();
        callLog.clear();
    }

    private Instant now() {
        return inSeconds(clock.instant());
    }

    /** Providers give whole seconds, so two snapshots can have the same time. */
    static Instant inSeconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
