package dev.barid.simulator.core.message;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.ReceiptSender.PendingReceipts;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies the faults to a send request over HTTP, logs it and sends its receipts. A subclass adds the wire format. */
public abstract class HttpMessageSimulator<R extends SimulatedMessageRequest> extends MessageSimulator {
    public record Acceptance(String messageId, SimulatedReply reply, PendingReceipts receipts) {}

    private final String path;

    /** @param path the prefix of this provider's paths on the shared HTTP port */
    protected HttpMessageSimulator(SimulatorContext context, String path, Map<ForcedOutcome, String> forcedRecipients) {
        super(context, forcedRecipients);
        this.path = path;
    }

    protected abstract R read(HttpExchange exchange) throws IOException;

    protected abstract boolean hasRightCredentials(HttpExchange exchange);

    /** The provider's reply for the status 401, 404, 405, 429 or 5xx. */
    protected abstract SimulatedReply errorReply(int status);

    /** Judges a request that has passed the rate limit and the login. Null when the message is to be accepted. */
    protected abstract @Nullable SimulatedReply refusalOf(R request, Faults faults);

    protected abstract Acceptance accept(R request, Instant at);

    @Override
    public Map<String, HttpHandler> handlers() {
        return Map.of(path, exchange -> {
            countConnection(exchange.getRemoteAddress().getPort());
            route(exchange);
        });
    }

    /** By default the provider has one endpoint, a POST to its path. */
    protected void route(HttpExchange exchange) throws IOException {
        if (!exchange.getRequestURI().getPath().equals(path)) {
            errorReply(404).writeTo(exchange);
        } else if (!exchange.getRequestMethod().equals("POST")) {
            errorReply(405).writeTo(exchange);
        } else {
            serveSendRequest(exchange);
        }
    }

    protected final void serveSendRequest(HttpExchange exchange) throws IOException {
        R request = read(exchange);
        boolean rightCredentials = hasRightCredentials(exchange);
        // Closing an exchange that has sent nothing closes its connection.
        OpenCall caller = unanswered.add(exchange::close);
        delays.after(gate.nextJitter(), () -> arrive(exchange, caller, request, rightCredentials));
    }

    private void arrive(HttpExchange exchange, OpenCall caller, R request, boolean rightCredentials) {
        Arrival arrival = gate.admit();
        Consumer<SimulatedReply> write =
                reply -> reply.withRetryAfterOf(arrival.faults()).writeTo(exchange);
        int error = arrival.errorStatusAfterLogin(rightCredentials);
        SimulatedReply refusal = error != 0 ? errorReply(error) : refusalOf(request, arrival.faults());
        if (refusal == null) {
            serveAccepted(request, arrival, caller, write);
            return;
        }
        request.asCalls(arrival.at(), refusal.status(), null).forEach(callLog::add);
        delays.after(refusal.latencyUnder(arrival.faults()), () -> caller.answer(() -> write.accept(refusal)));
    }

    private void serveAccepted(R request, Arrival arrival, OpenCall caller, Consumer<SimulatedReply> write) {
        Faults faults = arrival.faults();
        Acceptance accepted = accept(request, arrival.at());
        SimulatedReply reply =
                faults.gatewayError() == 0 ? accepted.reply() : SimulatedReply.gatewayPage(faults.gatewayError());
        CallEnding ending = endingFor(request.to(), faults);
        Runnable end = endCall(ending, caller, () -> write.accept(reply));
        receiptSender.holdIfAsked(faults, accepted.receipts());
        int status = ending.statusSeenByCaller(reply.status());
        request.asCalls(arrival.at(), status, accepted.messageId()).forEach(callLog::add);
        delays.after(faults.latency(), () -> receiptSender.replyAndSend(end, faults, accepted.receipts()));
    }
}
