package dev.barid.simulator;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.ReceiptSender.Fate;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * An invented SMS gateway with the habits of small ones: it answers a refusal with 200 and a code. A request whose
 * idempotency key it has accepted before gets the first answer, and makes no message.
 */
final class RegionalProvider extends HttpMessageProvider<RegionalRequest> {
    static final String PATH = "/regional/sms";

    private static final int INVALID_NUMBER = 11;
    private static final int BAD_MESSAGE = 13;
    private static final Map<Forced, HttpReply> REFUSALS = Map.of(
            Forced.INVALID_RECIPIENT, error(INVALID_NUMBER),
            Forced.OPTED_OUT, error(12),
            Forced.REFUSED, error(BAD_MESSAGE),
            Forced.ACCOUNT_INCIDENT, error(20),
            Forced.THROTTLED, bare(429),
            Forced.UNAVAILABLE, serverError(503),
            Forced.SERVER_ERROR, serverError(500),
            Forced.GATEWAY_TIMEOUT, HttpReply.gatewayPage(504));
    private static final ReceiptRetries RETRIES = new ReceiptRetries(
            5, EnumSet.allOf(ReceiptRetries.Failure.class), Duration.ofSeconds(15), Duration.ofMinutes(1));

    private final Map<String, HttpReply> answersByKey = Caffeine.newBuilder()
            .maximumSize(CallLog.CAPACITY)
            .<String, HttpReply>build()
            .asMap();

    RegionalProvider(Clock clock) {
        super(clock, ForcedNumbers.ALL);
    }

    @Override
    void route(HttpExchange exchange) throws IOException {
        if (!exchange.getRequestURI().getPath().equals(PATH)) {
            bare(404).writeTo(exchange);
        } else if (!exchange.getRequestMethod().equals("POST")) {
            bare(405).writeTo(exchange);
        } else {
            Headers headers = exchange.getRequestHeaders();
            send(
                    exchange,
                    RegionalRequest.read(
                            headers.getFirst("Content-Type"),
                            HttpListener.bodyOf(exchange),
                            headers.getFirst(RegionalRequest.IDEMPOTENCY_KEY)),
                    Simulator.REGIONAL_API_KEY.equals(headers.getFirst("X-Api-Key")));
        }
    }

    @Override
    @Nullable
    HttpReply refusalOf(RegionalRequest request, Arrival arrival, boolean rightCredentials) {
        return switch (arrival.verdict()) {
            case SERVER_ERROR -> serverError(arrival.faults().serverError());
            case THROTTLED -> bare(429);
            case LET_IN ->
                rightCredentials && !arrival.faults().refusedLogin() ? answerWithoutSending(request) : bare(401);
        };
    }

    private @Nullable HttpReply answerWithoutSending(RegionalRequest request) {
        if (!request.hasWellFormedNumber() || !request.isComplete()) {
            return error(request.isComplete() ? INVALID_NUMBER : BAD_MESSAGE);
        }
        HttpReply first = request.idempotencyKey() == null ? null : answersByKey.get(request.idempotencyKey());
        return first != null ? first : ForcedNumbers.lookUp(request.to(), REFUSALS);
    }

    @Override
    Acceptance accept(RegionalRequest request, Instant at) {
        String id = UUID.randomUUID().toString();
        HttpReply reply = HttpReply.json(200, object().put("status", 0).put("id", id));
        if (request.idempotencyKey() != null) {
            answersByKey.put(request.idempotencyKey(), reply);
        }
        return new Acceptance(id, reply, new Fate(() -> {}, () -> receiptsOf(id, request)));
    }

    private static List<Receipt> receiptsOf(String id, RegionalRequest request) {
        URI url = HttpUrl.parse(request.string("report_url"));
        if (url == null || ForcedNumbers.forces(request.to(), Forced.NO_RECEIPT)) {
            return List.of();
        }
        return Stream.of(
                        "enroute", ForcedNumbers.forces(request.to(), Forced.UNDELIVERED) ? "undelivered" : "delivered")
                .map(state -> object().put("id", id)
                        .put("ref", request.string("ref"))
                        .put("state", state)
                        .toString())
                .map(body -> new Receipt(
                        url,
                        Map.of("Content-Type", "application/json", "X-Signature", signatureOf(body)),
                        body,
                        RETRIES))
                .toList();
    }

    private static String signatureOf(String body) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, Simulator.REGIONAL_RECEIPT_SECRET).hmacHex(body);
    }

    @Override
    Receipt webhookFor(InboundText text) {
        throw new UnsupportedOperationException("The regional gateway passes no texts on");
    }

    @Override
    public void reset() {
        answersByKey.clear();
        super.reset();
    }

    private static HttpReply error(int code) {
        return HttpReply.json(200, object().put("status", code));
    }

    private static HttpReply serverError(int status) {
        return status == 502 || status == 504 ? bare(status) : HttpReply.json(status, object().put("status", 90));
    }

    private static HttpReply bare(int status) {
        return new HttpReply(status, Map.of(), "");
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
