package dev.barid.simulator.core.tracking;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.faults.Delays;
import dev.barid.simulator.core.faults.FaultGate;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.UnansweredCalls;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.CallEnding;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookPoster;
import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import dev.barid.simulator.core.tracking.SimulatedTrackingRequest.Result;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Takes a tracking request through the faults and the call log, and pushes news. A subclass gives the words. */
public abstract class HttpTrackingSimulator<R extends SimulatedTrackingRequest>
        implements TrackingSimulator, HttpHandler {
    protected final RegisteredParcels parcels = new RegisteredParcels();
    protected final FaultGate gate;
    private final Clock clock;
    private final CallLog<TrackingCall> callLog = new CallLog<>(TrackingCall::at);
    private final UnansweredCalls unanswered = new UnansweredCalls();
    private final Delays delays = new Delays();
    private final TrackingPushes pushes = new TrackingPushes(delays);

    protected HttpTrackingSimulator(Clock clock) {
        this.clock = clock;
        this.gate = new FaultGate(clock);
    }

    protected abstract R read(HttpExchange exchange) throws IOException;

    protected abstract Arrival admit(R request);

    /** The reply of status 401, 429 or 5xx. */
    protected abstract SimulatedReply refusal(int status);

    protected abstract Result serve(R request, Instant now);

    protected abstract SimulatedReply withRateHeaders(SimulatedReply reply, R request, Arrival arrival);

    /** Adds the scan to the parcel, and returns the body of the push. */
    protected abstract String applyScan(SimulatedParcel parcel, Scan scan);

    protected abstract String expiryPushOf(SimulatedParcel parcel);

    protected abstract WebhookPost signed(URI webhook, String body);

    @Override
    public final void handle(HttpExchange exchange) throws IOException {
        R request = read(exchange);
        OpenCall caller = unanswered.add(exchange::close);
        delays.after(gate.nextJitter(), () -> arrive(exchange, caller, request));
    }

    private void arrive(HttpExchange exchange, OpenCall caller, R request) {
        Arrival arrival = admit(request);
        Faults faults = arrival.faults();
        SimulatedReply refusal = refusalOf(request, arrival);
        boolean hangs = refusal == null && faults.hang();
        Result result;
        synchronized (parcels) {
            List<String> numbers = request.numbersAmong(parcels);
            result = refusal == null ? serve(request, inSeconds(arrival.at())) : Result.of(refusal);
            int status = hangs ? MessageCall.NO_REPLY : result.reply().status();
            callLog.add(new TrackingCall(arrival.at(), request.endpoint(), numbers, status, result.registered()));
        }
        if (hangs) {
            delays.after(CallEnding.MAX_HANG, caller::drop);
            return;
        }
        SimulatedReply reply = withRateHeaders(result.reply(), request, arrival).withRetryAfterOf(faults);
        delays.after(reply.status() == 429 ? Duration.ZERO : faults.latency(), () -> {
            if (caller.claim()) {
                reply.writeTo(exchange);
            }
        });
    }

    private @Nullable SimulatedReply refusalOf(R request, Arrival arrival) {
        int error = arrival.faults().serverError();
        return switch (arrival.decision()) {
            case SERVER_ERROR -> error == 502 || error == 504 ? SimulatedReply.gatewayPage(error) : refusal(error);
            case THROTTLED -> refusal(429);
            case ADMITTED -> request.hasRightKey() && !arrival.faults().refusedLogin() ? null : refusal(401);
        };
    }

    @Override
    public void scan(String number, Stage stage, Instant at) {
        synchronized (parcels) {
            var scan = new Scan(stage, inSeconds(at), now());
            for (SimulatedParcel parcel : registered(number)) {
                push(parcel, applyScan(parcel, scan));
            }
        }
    }

    @Override
    public void expire(String number) {
        synchronized (parcels) {
            for (SimulatedParcel parcel : registered(number)) {
                if (parcel.isTracking()) {
                    parcel.stop(new SimulatedParcel.Stop(now(), false));
                    push(parcel, expiryPushOf(parcel));
                }
            }
        }
    }

    private List<SimulatedParcel> registered(String number) {
        List<SimulatedParcel> found = parcels.withNumber(number);
        if (found.isEmpty()) {
            throw new IllegalArgumentException(number + " is not registered");
        }
        return found;
    }

    private void push(SimulatedParcel parcel, String body) {
        IntConsumer noteEnd = status -> {
            synchronized (parcels) {
                parcel.pushed(new SimulatedParcel.Push(now(), status));
            }
        };
        pushes.send(new TrackingPushes.Push(parcel.number, url -> signed(url, body), noteEnd), gate.faults());
    }

    @Override
    public void releaseHeldPushes() {
        pushes.releaseHeld(gate.faults());
    }

    @Override
    public int post(String exactBody) {
        return WebhookPoster.postOnce(signed(pushes.webhook.required(), exactBody));
    }

    @Override
    public void postEventsTo(URI webhook) {
        pushes.webhook.set(webhook);
    }

    @Override
    public List<TrackingCall> calls() {
        return callLog.matching(call -> true);
    }

    @Override
    public Faults faults() {
        return gate.faults();
    }

    @Override
    public void setFaults(Faults faults) {
        gate.setFaults(faults);
    }

    @Override
    public int charges() {
        synchronized (parcels) {
            return parcels.charges();
        }
    }

    @Override
    public int chargesFor(String number) {
        synchronized (parcels) {
            return parcels.chargesFor(number);
        }
    }

    @Override
    public boolean isTracking(String number) {
        synchronized (parcels) {
            return parcels.withNumber(number).stream().anyMatch(SimulatedParcel::isTracking);
        }
    }

    @Override
    public void setAllowance(int left) {
        synchronized (parcels) {
            parcels.setAllowance(left);
        }
    }

    @Override
    public void reset() {
        gate.reset();
        delays.cancelAll();
        pushes.discardUnsent();
        synchronized (parcels) {
            parcels.clear();
            callLog.clear();
        }
        unanswered.dropAll();
    }

    public void stop() {
        unanswered.close();
        delays.close();
        pushes.close();
    }

    private Instant now() {
        return inSeconds(clock.instant());
    }

    /** Neither provider tells finer times, so two snapshots can bear the same. */
    private static Instant inSeconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
