package dev.barid.simulator.regional;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.HttpUrl;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.HttpMessageSimulator;
import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.receipt.ReceiptSender.PendingReceipts;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookRetries;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * An invented SMS gateway, for accounts of {@code kind: http}. Like many small ones, it refuses with 200 and a code. A
 * request that repeats an accepted idempotency key gets the first answer, and makes no message.
 */
public final class RegionalSimulator extends HttpMessageSimulator<RegionalRequest> {
    public static final String API_KEY = "simulator-key";
    public static final String RECEIPT_SECRET = "simulator-receipt-secret";

    private static final int INVALID_NUMBER = 11;
    private static final int BAD_MESSAGE = 13;
    private static final Map<ForcedOutcome, SimulatedReply> REFUSALS = Map.of(
            ForcedOutcome.INVALID_RECIPIENT, error(INVALID_NUMBER),
            ForcedOutcome.OPTED_OUT, error(12),
            ForcedOutcome.REFUSED, error(BAD_MESSAGE),
            ForcedOutcome.ACCOUNT_INCIDENT, error(20),
            ForcedOutcome.THROTTLED, bare(429),
            ForcedOutcome.UNAVAILABLE, serverError(503),
            ForcedOutcome.SERVER_ERROR, serverError(500),
            ForcedOutcome.GATEWAY_TIMEOUT, SimulatedReply.gatewayPage(504));
    private static final WebhookRetries RETRIES = new WebhookRetries(
            5, EnumSet.allOf(WebhookRetries.Failure.class), Duration.ofSeconds(15), Duration.ofMinutes(1));

    private final Map<String, SimulatedReply> answersByKey = Caffeine.newBuilder()
            .maximumSize(CallLog.CAPACITY)
            .<String, SimulatedReply>build()
            .asMap();

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("regional", RegionalSimulator::new);
        }
    }

    private RegionalSimulator(SimulatorContext context) {
        super(context, "/regional/sms", ForcedRecipients.NUMBERS);
    }

    @Override
    protected RegionalRequest read(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        boolean isJson = Objects.toString(headers.getFirst("Content-Type"), "").startsWith("application/json");
        JsonNode json = isJson ? AnyJson.parse(HttpListener.bodyOf(exchange)) : MissingNode.getInstance();
        return new RegionalRequest(json, headers.getFirst(RegionalRequest.IDEMPOTENCY_KEY));
    }

    @Override
    protected boolean hasRightCredentials(HttpExchange exchange) {
        return API_KEY.equals(exchange.getRequestHeaders().getFirst("X-Api-Key"));
    }

    @Override
    protected SimulatedReply errorReply(int status) {
        return switch (status) {
            case 401, 404, 405, 429, 502, 504 -> bare(status);
            default -> serverError(status);
        };
    }

    @Override
    protected @Nullable SimulatedReply refusalOf(RegionalRequest request, Faults faults) {
        if (!request.hasWellFormedNumber() || !request.isComplete()) {
            return error(request.isComplete() ? INVALID_NUMBER : BAD_MESSAGE);
        }
        SimulatedReply first = request.idempotencyKey() == null ? null : answersByKey.get(request.idempotencyKey());
        return first != null ? first : ForcedRecipients.lookUp(request.to(), REFUSALS);
    }

    @Override
    protected Acceptance accept(RegionalRequest request, Instant at) {
        String id = UUID.randomUUID().toString();
        SimulatedReply reply =
                SimulatedReply.json(200, AnyJson.object().put("status", 0).put("id", id));
        if (request.idempotencyKey() != null) {
            answersByKey.put(request.idempotencyKey(), reply);
        }
        return new Acceptance(id, reply, new PendingReceipts(() -> {}, () -> receiptsOf(id, request)));
    }

    private static List<WebhookPost> receiptsOf(String id, RegionalRequest request) {
        URI url = HttpUrl.parse(request.string("report_url"));
        if (url == null || ForcedRecipients.forces(request.to(), ForcedOutcome.NO_RECEIPT)) {
            return List.of();
        }
        boolean undelivered = ForcedRecipients.forces(request.to(), ForcedOutcome.UNDELIVERED);
        return List.of(
                receipt(url, id, request, "enroute"),
                receipt(url, id, request, undelivered ? "undelivered" : "delivered"));
    }

    private static WebhookPost receipt(URI url, String id, RegionalRequest request, String state) {
        String body = AnyJson.object()
                .put("id", id)
                .put("ref", request.string("ref"))
                .put("state", state)
                .toString();
        String signature = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, RECEIPT_SECRET).hmacHex(body);
        return new WebhookPost(
                url, Map.of("Content-Type", "application/json", "X-Signature", signature), body, RETRIES);
    }

    @Override
    protected WebhookPost webhookFor(IncomingSms text) {
        throw new UnsupportedOperationException("The regional gateway passes no texts on");
    }

    @Override
    protected void clear() {
        answersByKey.clear();
        super.clear();
    }

    private static SimulatedReply error(int code) {
        return SimulatedReply.json(200, Map.of("status", code));
    }

    private static SimulatedReply serverError(int status) {
        return SimulatedReply.json(status, Map.of("status", 90));
    }

    private static SimulatedReply bare(int status) {
        return new SimulatedReply(status, Map.of(), "");
    }
}
