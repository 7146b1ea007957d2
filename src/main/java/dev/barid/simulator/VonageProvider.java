package dev.barid.simulator;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.ReceiptSender.Fate;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;

/** Vonage's Messages API v1, for SMS. It has no way to read a message back, so none is kept. */
final class VonageProvider extends HttpMessageProvider<VonageRequest> {
    static final String MESSAGES_PATH = "/v1/messages";

    final VonageLogin login = new VonageLogin();
    private final Clock clock;

    VonageProvider(Clock clock) {
        super(clock, VonageNumbers.FORCED);
        this.clock = clock;
    }

    @Override
    void route(HttpExchange exchange) throws IOException {
        if (!exchange.getRequestURI().getPath().equals(MESSAGES_PATH)) {
            VonageErrors.notFound().writeTo(exchange);
        } else if (!exchange.getRequestMethod().equals("POST")) {
            VonageErrors.methodNotAllowed().writeTo(exchange);
        } else {
            Headers headers = exchange.getRequestHeaders();
            send(
                    exchange,
                    VonageRequest.read(headers.getFirst("Content-Type"), HttpListener.bodyOf(exchange)),
                    login.accepts(headers.getFirst("Authorization"), clock.instant()));
        }
    }

    @Override
    @Nullable
    HttpReply refusalOf(VonageRequest request, Arrival arrival, boolean rightCredentials) {
        return switch (arrival.verdict()) {
            case SERVER_ERROR -> VonageErrors.serverError(arrival.faults().serverError());
            case THROTTLED -> VonageErrors.throttled();
            case LET_IN -> {
                if (!rightCredentials || arrival.faults().refusedLogin()) {
                    yield VonageErrors.badCredentials();
                }
                HttpReply mistake = VonageRules.refusalOf(request);
                yield mistake != null ? mistake : VonageNumbers.refusalFor(request.to());
            }
        };
    }

    @Override
    Receipt webhookFor(InboundText text) {
        return VonageInbound.of(text, clock.instant());
    }

    @Override
    Acceptance accept(VonageRequest request, Instant at) {
        String messageId = UUID.randomUUID().toString();
        Faults faults = faults();
        return new Acceptance(
                messageId,
                HttpReply.json(202, JsonNodeFactory.instance.objectNode().put("message_uuid", messageId)),
                new Fate(() -> {}, () -> VonageReceipts.of(messageId, request, at, faults)));
    }
}
