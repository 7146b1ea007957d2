package dev.barid.simulator.core.tracking;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.UnansweredCalls;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.http.SimulatedReply;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Applies the faults to a tracking request over HTTP, and logs it. A subclass adds the wire format. */
public abstract class HttpTrackingSimulator<R extends SimulatedTrackingRequest> extends TrackingSimulator {
    private final String path;

    /** @param path the prefix of this provider's paths on the shared HTTP port */
    protected HttpTrackingSimulator(SimulatorContext context, String path) {
        super(context);
        this.path = path;
    }

    protected abstract R read(HttpExchange exchange) throws IOException;

    /** By default all endpoints share one rate limit. */
    protected Arrival admit(R request) {
        return gate.admit();
    }

    /** The provider's error reply for the status 401, 429 or 5xx. */
    protected abstract SimulatedReply errorReply(int status);

    protected abstract SimulatedReply serve(R request, Instant now);

    protected SimulatedReply withRateHeaders(SimulatedReply reply, R request, Arrival arrival) {
        return reply;
    }

    @Override
    public Map<String, HttpHandler> handlers() {
        return Map.of(path, this::handle);
    }

    private void handle(HttpExchange exchange) throws IOException {
        R request = read(exchange);
        OpenCall caller = unanswered.add(exchange::close);
        delays.after(gate.nextJitter(), () -> arrive(exchange, caller, request));
    }

    private void arrive(HttpExchange exchange, OpenCall caller, R request) {
        Arrival arrival = admit(request);
        Faults faults = arrival.faults();
        int error = arrival.errorStatusAfterLogin(request.hasRightKey());
        boolean hangs = error == 0 && faults.hang();
        SimulatedReply reply = answerAndLog(request, arrival.at(), error, hangs);
        if (hangs) {
            delays.after(UnansweredCalls.MAX_HANG, caller::drop);
            return;
        }
        SimulatedReply withHeaders = withRateHeaders(reply, request, arrival).withRetryAfterOf(faults);
        delays.after(reply.latencyUnder(faults), () -> caller.answer(() -> withHeaders.writeTo(exchange)));
    }

    private synchronized SimulatedReply answerAndLog(R request, Instant at, int error, boolean hangs) {
        List<String> numbers = request.numbersAmong(parcels);
        long lastSerial = parcels.lastSerial();
        SimulatedReply reply = switch (error) {
            case 0 -> serve(request, inSeconds(at));
            case 502, 504 -> SimulatedReply.gatewayPage(error);
            default -> errorReply(error);
        };
        int status = hangs ? SimulatedReply.NO_STATUS : reply.status();
        callLog.add(new TrackingCall(at, request.endpoint(), numbers, status, parcels.numbersAfter(lastSerial)));
        return reply;
    }
}
