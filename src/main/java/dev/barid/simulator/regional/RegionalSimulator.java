package dev.barid.simulator.regional;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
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
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/**
 * An invented SMS gateway, for accounts of {@code kind: http}. Like many small ones, it refuses with 200 and a code. A
 * request that repeats an accepted idempotency key gets the first answer, and makes no message.
 */
public final class RegionalSimulator extends HttpMessageSimulator<RegionalRequest> {
    public static final String API_KEY = "simulator-key";
    public static final String RECEIPT_SECRET = "simulator-receipt-secret";

    static final String PATH = "/regional/sms";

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
        super(context, PATH, ForcedRecipients.NUMBERS);
    }

    @Override
    protected void route(HttpExchange exchange) throws IOException {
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
                    API_KEY.equals(headers.getFirst("X-Api-Key")));
        }
    }

    @Override
    protected @Nullable SimulatedReply refusalOf(RegionalRequest request, Arrival arrival, boolean rightCredentials) {
        return switch (arrival.decision()) {
            case SERVER_ERROR -> serverError(arrival.faults().serverError());
            case THROTTLED -> bare(429);
            case ADMITTED ->
                rightCredentials && !arrival.faults().refusedLogin() ? answerWithoutSending(request) : bare(401);
        };
    }

    private @Nullable SimulatedReply answerWithoutSending(RegionalRequest request) {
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
        return Stream.of(
                        "enroute",
                        ForcedRecipients.forces(request.to(), ForcedOutcome.UNDELIVERED) ? "undelivered" : "delivered")
                .map(state -> AnyJson.object()
                        .put("id", id)
                        .put("ref", request.string("ref"))
                        .put("state", state)
                        .toString())
                .map(body -> new WebhookPost(
                        url,
                        Map.of("Content-Type", "application/json", "X-Signature", signatureOf(body)),
                        body,
                        RETRIES))
                .toList();
    }

    private static String signatureOf(String body) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, RECEIPT_SECRET).hmacHex(body);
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
        return SimulatedReply.json(200, AnyJson.object().put("status", code));
    }

    private static SimulatedReply serverError(int status) {
        return status == 502 || status == 504
                ? bare(status)
                : SimulatedReply.json(status, AnyJson.object().put("status", 90));
    }

    private static SimulatedReply bare(int status) {
        return new SimulatedReply(status, Map.of(), "");
    }
}
