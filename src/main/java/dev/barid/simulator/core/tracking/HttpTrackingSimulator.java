package dev.barid.simulator.core.tracking;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.UnansweredCalls;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.tracking.SimulatedTrackingRequest.Result;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    protected abstract SimulatedReply refusal(int status);

    protected abstract Result serve(R request, Instant now);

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
        SimulatedReply refusal = refusalOf(request, arrival);
        boolean hangs = refusal == null && faults.hang();
        Result result;
        synchronized (parcels) {
            List<String> numbers = request.numbersAmong(parcels);
            result = refusal == null ? serve(request, inSeconds(arrival.at())) : Result.of(refusal);
            int status = hangs ? SimulatedReply.NO_STATUS : result.reply().status();
            callLog.add(new TrackingCall(arrival.at(), request.endpoint(), numbers, status, result.registered()));
        }
        if (hangs) {
            delays.after(UnansweredCalls.MAX_HANG, caller::drop);
            return;
        }
        SimulatedReply reply = withRateHeaders(result.reply(), request, arrival).withRetryAfterOf(faults);
        delays.after(reply.latencyUnder(faults), () -> caller.answer(() -> reply.writeTo(exchange)));
    }

    private @Nullable SimulatedReply refusalOf(R request, Arrival arrival) {
        int error = arrival.faults().serverError();
        return switch (arrival.decision()) {
            case SERVER_ERROR -> error == 502 || error == 504 ? SimulatedReply.gatewayPage(error) : refusal(error);
            case THROTTLED -> refusal(429);
            case ADMITTED -> request.hasRightKey() && !arrival.faults().refusedLogin() ? null : refusal(401);
        };
    }
}
