package dev.barid.simulator;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.ReceiptSender.Fate;
import dev.barid.simulator.UnansweredCalls.Waiting;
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
abstract class HttpMessageProvider<R extends MessageRequest> extends AbstractProvider implements HttpHandler {
    record Acceptance(String messageId, HttpReply reply, Fate fate) {}

    // HttpServer does not announce connections, so the caller's port stands for one.
    private final Set<Integer> callerPorts = ConcurrentHashMap.newKeySet();

    HttpMessageProvider(Clock clock, Map<Forced, String> forcedRecipients) {
        super(clock, forcedRecipients);
    }

    /** Answers the exchange, or hands it to {@link #send}. */
    abstract void route(HttpExchange exchange) throws IOException;

    /** Null when the message is to be accepted. */
    abstract @Nullable HttpReply refusalOf(R request, Arrival arrival, boolean rightCredentials);

    abstract Acceptance accept(R request, Instant at);

    abstract Receipt webhookFor(InboundText text);

    @Override
    public int receiveText(URI webhook, String from, String to, String text) {
        return ReceiptPoster.postOnce(webhookFor(new InboundText(webhook, from, to, text)));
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

    final void send(HttpExchange exchange, R request, boolean rightCredentials) {
        // Closing an exchange that has sent nothing closes its connection.
        Waiting caller = unanswered.add(exchange::close);
        delays.after(door.nextJitter(), () -> arrive(exchange, caller, request, rightCredentials));
    }

    private void arrive(HttpExchange exchange, Waiting caller, R request, boolean rightCredentials) {
        Arrival arrival = door.knock();
        Consumer<HttpReply> answer = reply -> {
            if (caller.claim()) {
                reply.withRetryAfterOf(arrival.faults()).writeTo(exchange);
            }
        };
        HttpReply refusal = refusalOf(request, arrival, rightCredentials);
        if (refusal == null) {
            take(request, arrival, caller, answer);
            return;
        }
        callLog.add(request.asCall(arrival.at(), refusal.status(), null));
        delays.after(
                refusal.status() == 429 ? Duration.ZERO : arrival.faults().latency(), () -> answer.accept(refusal));
    }

    private void take(R request, Arrival arrival, Waiting caller, Consumer<HttpReply> answer) {
        Faults faults = arrival.faults();
        Acceptance accepted = accept(request, arrival.at());
        HttpReply reply = faults.gatewayError() == 0 ? accepted.reply() : HttpReply.gatewayPage(faults.gatewayError());
        Ending ending = Ending.of(this, request.to(), faults);
        Runnable end = switch (ending) {
            case REPLY -> () -> answer.accept(reply);
            case HANG -> () -> delays.after(Ending.LONGEST_HANG, caller::drop);
            case DROP -> caller::drop;
        };
        receiptSender.holdIfAsked(faults, accepted.fate());
        int status = ending.statusSeenByCaller(reply.status());
        callLog.add(request.asCall(arrival.at(), status, accepted.messageId()));
        delays.after(faults.latency(), () -> receiptSender.sendAround(end, faults, accepted.fate()));
    }
}
