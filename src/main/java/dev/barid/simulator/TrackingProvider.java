package dev.barid.simulator;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.Parcel.Scan;
import dev.barid.simulator.SimulatedTracking.Stage;
import dev.barid.simulator.TrackingRequest.Result;
import dev.barid.simulator.UnansweredCalls.Waiting;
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
abstract class TrackingProvider<R extends TrackingRequest> implements SimulatedTracking, HttpHandler {
    final Parcels parcels = new Parcels();
    final Door door;
    private final Clock clock;
    private final CallLog<TrackingCall> callLog = new CallLog<>(TrackingCall::at);
    private final UnansweredCalls unanswered = new UnansweredCalls();
    private final Delays delays = new Delays();
    private final TrackingPushes pushes = new TrackingPushes(delays);

    TrackingProvider(Clock clock) {
        this.clock = clock;
        this.door = new Door(clock);
    }

    abstract R read(HttpExchange exchange) throws IOException;

    abstract Arrival knock(R request);

    /** The reply of status 401, 429 or 5xx. */
    abstract HttpReply refusal(int status);

    abstract Result serve(R request, Instant now);

    abstract HttpReply withRateHeaders(HttpReply reply, R request, Arrival arrival);

    /** Adds the scan to the parcel, and returns the body of the push. */
    abstract String applyScan(Parcel parcel, Scan scan);

    abstract String expiryPushOf(Parcel parcel);

    abstract Receipt signed(URI webhook, String body);

    @Override
    public final void handle(HttpExchange exchange) throws IOException {
        R request = read(exchange);
        Waiting caller = unanswered.add(exchange::close);
        delays.after(door.nextJitter(), () -> arrive(exchange, caller, request));
    }

    private void arrive(HttpExchange exchange, Waiting caller, R request) {
        Arrival arrival = knock(request);
        Faults faults = arrival.faults();
        HttpReply refusal = refusalOf(request, arrival);
        boolean hangs = refusal == null && faults.hang();
        Result result;
        synchronized (parcels) {
            List<String> numbers = request.numbersAmong(parcels);
            result = refusal == null ? serve(request, inSeconds(arrival.at())) : Result.of(refusal);
            int status = hangs ? Call.NO_REPLY : result.reply().status();
            callLog.add(new TrackingCall(arrival.at(), request.endpoint(), numbers, status, result.registered()));
        }
        if (hangs) {
            delays.after(Ending.LONGEST_HANG, caller::drop);
            return;
        }
        HttpReply reply = withRateHeaders(result.reply(), request, arrival).withRetryAfterOf(faults);
        delays.after(reply.status() == 429 ? Duration.ZERO : faults.latency(), () -> {
            if (caller.claim()) {
                reply.writeTo(exchange);
            }
        });
    }

    private @Nullable HttpReply refusalOf(R request, Arrival arrival) {
        int error = arrival.faults().serverError();
        return switch (arrival.verdict()) {
            case SERVER_ERROR -> error == 502 || error == 504 ? HttpReply.gatewayPage(error) : refusal(error);
            case THROTTLED -> refusal(429);
            case LET_IN -> request.hasRightKey() && !arrival.faults().refusedLogin() ? null : refusal(401);
        };
    }

    @Override
    public void scan(String number, Stage stage, Instant at) {
        synchronized (parcels) {
            var scan = new Scan(stage, inSeconds(at), now());
            for (Parcel parcel : registered(number)) {
                push(parcel, applyScan(parcel, scan));
            }
        }
    }

    @Override
    public void expire(String number) {
        synchronized (parcels) {
            for (Parcel parcel : registered(number)) {
                if (parcel.isTracking()) {
                    parcel.stop(new Parcel.Stop(now(), false));
                    push(parcel, expiryPushOf(parcel));
                }
            }
        }
    }

    private List<Parcel> registered(String number) {
        List<Parcel> found = parcels.withNumber(number);
        if (found.isEmpty()) {
            throw new IllegalArgumentException(number + " is not registered");
        }
        return found;
    }

    private void push(Parcel parcel, String body) {
        IntConsumer noteEnd = status -> {
            synchronized (parcels) {
                parcel.pushed(new Parcel.Push(now(), status));
            }
        };
        pushes.send(new TrackingPushes.Push(parcel.number, url -> signed(url, body), noteEnd), door.faults());
    }

    @Override
    public void releaseHeldPushes() {
        pushes.releaseHeld(door.faults());
    }

    @Override
    public int post(String exactBody) {
        return ReceiptPoster.postOnce(signed(pushes.webhook.required(), exactBody));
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
        return door.faults();
    }

    @Override
    public void setFaults(Faults faults) {
        door.setFaults(faults);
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
            return parcels.withNumber(number).stream().anyMatch(Parcel::isTracking);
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
        door.reset();
        delays.cancelAll();
        pushes.forgetUnsent();
        synchronized (parcels) {
            parcels.clear();
            callLog.clear();
        }
        unanswered.dropAll();
    }

    void stop() {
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
