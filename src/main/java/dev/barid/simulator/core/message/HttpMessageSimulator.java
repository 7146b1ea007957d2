package dev.barid.simulator.core.message;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.ReceiptSender.PendingReceipts;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookPoster;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a message over HTTP through the faults, the call log and its receipts. A subclass gives the vendor's words. */
public abstract class HttpMessageSimulator<R extends SimulatedMessageRequest> extends AbstractMessageSimulator
        implements HttpHandler {
    public record Acceptance(String messageId, SimulatedReply reply, PendingReceipts fate) {}

    // HttpServer does not announce connections, so the caller's port stands for one.
    private final Set<Integer> callerPorts = ConcurrentHashMap.newKeySet();

    protected HttpMessageSimulator(Clock clock, Map<ForcedOutcome, String> forcedRecipients) {
        super(clock, forcedRecipients);
    }

    /** Answers the exchange, or hands it to {@link #send}. */
    protected abstract void route(HttpExchange exchange) throws IOException;

    /** Null when the message is to be accepted. */
    protected abstract @Nullable SimulatedReply refusalOf(R request, Arrival arrival, boolean rightCredentials);

    protected abstract Acceptance accept(R request, Instant at);

    protected abstract WebhookPost webhookFor(IncomingSms text);

    @Override
    public int receiveText(URI webhook, String from, String to, String text) {
        return WebhookPoster.postOnce(webhookFor(new IncomingSms(webhook, from, to, text)));
    }

    @Override
    public int connections() {
        return callerPorts.size();
    }

    @Override
    public void reset() {
        callerPorts.clear();
        super.reset();
    }

    @Override
    public final void handle(HttpExchange exchange) throws IOException {
        callerPorts.add(exchange.getRemoteAddress().getPort());
        route(exchange);
    }

    protected final void send(HttpExchange exchange, R request, boolean rightCredentials) {
        // Closing an exchange that has sent nothing closes its connection.
        OpenCall caller = unanswered.add(exchange::close);
        delays.after(gate.nextJitter(), () -> arrive(exchange, caller, request, rightCredentials));
    }

    private void arrive(HttpExchange exchange, OpenCall caller, R request, boolean rightCredentials) {
        Arrival arrival = gate.admit();
        Consumer<SimulatedReply> answer = reply -> {
            if (caller.claim()) {
                reply.withRetryAfterOf(arrival.faults()).writeTo(exchange);
            }
        };
        SimulatedReply refusal = refusalOf(request, arrival, rightCredentials);
        if (refusal == null) {
            take(request, arrival, caller, answer);
            return;
        }
        callLog.add(request.asCall(arrival.at(), refusal.status(), null));
        delays.after(
                refusal.status() == 429 ? Duration.ZERO : arrival.faults().latency(), () -> answer.accept(refusal));
    }

    private void take(R request, Arrival arrival, OpenCall caller, Consumer<SimulatedReply> answer) {
        Faults faults = arrival.faults();
        Acceptance accepted = accept(request, arrival.at());
        SimulatedReply reply =
                faults.gatewayError() == 0 ? accepted.reply() : SimulatedReply.gatewayPage(faults.gatewayError());
        CallEnding ending = CallEnding.of(this, request.to(), faults);
        Runnable end = switch (ending) {
            case REPLY -> () -> answer.accept(reply);
            case HANG -> () -> delays.after(CallEnding.MAX_HANG, caller::drop);
            case DROP -> caller::drop;
        };
        receiptSender.holdIfAsked(faults, accepted.fate());
        int status = ending.statusSeenByCaller(reply.status());
        callLog.add(request.asCall(arrival.at(), status, accepted.messageId()));
        delays.after(faults.latency(), () -> receiptSender.replyAndSend(end, faults, accepted.fate()));
    }
}
