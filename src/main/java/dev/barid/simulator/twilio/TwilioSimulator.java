package dev.barid.simulator.twilio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.ControlRequest;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.HttpMessageSimulator;
import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.receipt.ReceiptSender.PendingReceipts;
import dev.barid.simulator.core.receipt.WebhookPost;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Twilio's Messages resource: create, fetch and list. */
public final class TwilioSimulator extends HttpMessageSimulator<TwilioRequest> {
    public static final String ACCOUNT_SID = "AC00000000000000000000000000000000";
    public static final String AUTH_TOKEN = "simulator-token";

    static final String API_VERSION = "2010-04-01";
    static final String MESSAGES_PATH = "/" + API_VERSION + "/Accounts/" + ACCOUNT_SID + "/Messages";
    private static final Pattern ROUTE =
            Pattern.compile("/" + API_VERSION + "/Accounts/[^/]+/Messages(?:/(?<sid>[^/]+))?\\.json");
    private static final String AUTHORIZATION =
            "Basic " + Base64.getEncoder().encodeToString((ACCOUNT_SID + ":" + AUTH_TOKEN).getBytes(UTF_8));

    private final TwilioMessages messages = new TwilioMessages();
    private final TwilioSenderQueues queues = new TwilioSenderQueues();

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("twilio", TwilioSimulator::new);
        }
    }

    private TwilioSimulator(SimulatorContext context) {
        super(context, "/" + API_VERSION + "/", ForcedRecipients.NUMBERS);
    }

    @Override
    public Optional<String> summary() {
        return Optional.of("Twilio    %s  account_sid %s, auth_token %s".formatted(baseUrl, ACCOUNT_SID, AUTH_TOKEN));
    }

    /** Sets how fast a sender's queue drains, for the messages that come from now on. Zero means no queue. */
    public void setSenderRate(String from, int segmentsASecond) {
        queues.setRate(from, segmentsASecond);
    }

    /** When an accepted message leaves its sender's queue, which may be in the future. Empty if it never will. */
    public Optional<Instant> leavesAt(String messageId) {
        return Optional.ofNullable(messages.find(messageId)).map(message -> message.leavesAt);
    }

    @Override
    protected SimulatedReply control(ControlRequest request) {
        return switch (request.action()) {
            case "PUT sender-rate" -> {
                JsonNode json = request.json();
                Validate.isTrue(
                        json.size() == 2
                                && json.path("from").isString()
                                && json.path("segments_a_second").isInt(),
                        "expected exactly the string from and the whole number segments_a_second");
                setSenderRate(
                        json.get("from").asString(),
                        json.get("segments_a_second").asInt());
                yield SimulatedReply.NO_CONTENT;
            }
            case "GET departures" -> SimulatedReply.json(200, departures());
            default -> super.control(request);
        };
    }

    private ObjectNode departures() {
        ObjectNode json = AnyJson.object();
        ArrayNode departures = json.putArray("departures");
        List<TwilioMessage> accepted = messages.newestFirst(null);
        Collections.reverse(accepted);
        accepted.forEach(message -> departures
                .addObject()
                .put("message_id", message.sid)
                .put("from", message.request.sender())
                .put("to", message.request.to())
                .put("accepted_at", message.createdAt.toString())
                .put("leaves_at", Objects.toString(message.leavesAt, null)));
        return json;
    }

    @Override
    protected void clear() {
        messages.clear();
        queues.clear();
        super.clear();
    }

    @Override
    protected void route(HttpExchange exchange) throws IOException {
        Matcher route = ROUTE.matcher(exchange.getRequestURI().getPath());
        if (!route.matches()) {
            errorReply(404).writeTo(exchange);
        } else if (exchange.getRequestMethod().equals("GET")) {
            lookUp(route.group("sid"), exchange).writeTo(exchange);
        } else if (exchange.getRequestMethod().equals("POST") && route.group("sid") == null) {
            serveSendRequest(exchange);
        } else {
            errorReply(405).writeTo(exchange);
        }
    }

    private SimulatedReply lookUp(@Nullable String sid, HttpExchange exchange) {
        Faults faults = faults();
        if (faults.serverError() != 0) {
            return errorReply(faults.serverError()).withRetryAfterOf(faults);
        }
        if (!hasRightCredentials(exchange) || faults.refusedLogin()) {
            return errorReply(401);
        }
        if (sid == null) {
            return TwilioListEndpoint.reply(
                    FormCodec.decode(exchange.getRequestURI().getRawQuery()), messages);
        }
        TwilioMessage message = messages.find(sid);
        return message == null ? errorReply(404) : SimulatedReply.json(200, message.toJson());
    }

    @Override
    protected TwilioRequest read(HttpExchange exchange) throws IOException {
        return TwilioRequest.read(exchange.getRequestHeaders().getFirst("Content-Type"), HttpListener.bodyOf(exchange));
    }

    @Override
    protected boolean hasRightCredentials(HttpExchange exchange) {
        return exchange.getRequestURI().getPath().startsWith(MESSAGES_PATH)
                && AUTHORIZATION.equals(exchange.getRequestHeaders().getFirst("Authorization"));
    }

    @Override
    protected SimulatedReply errorReply(int status) {
        return TwilioError.forStatus(status);
    }

    @Override
    protected @Nullable SimulatedReply refusalOf(TwilioRequest request, Faults faults) {
        TwilioError invalid = request.validate();
        return invalid != null ? invalid.reply() : TwilioForcedNumbers.refusalFor(request.to(), faults);
    }

    @Override
    protected WebhookPost webhookFor(IncomingSms text) {
        return TwilioWebhooks.inbound(text);
    }

    @Override
    protected Acceptance accept(TwilioRequest request, Instant at) {
        Duration wait = queues.enqueue(request);
        TwilioMessage message = wait == null
                ? messages.create(request, at, null, TwilioError.VALIDITY_ENDED.code)
                : messages.create(
                        request, at, at.plus(wait), TwilioForcedNumbers.laterErrorFor(request.to(), faults()));
        return new Acceptance(
                message.sid,
                SimulatedReply.json(201, message.toJson()),
                new PendingReceipts(
                        () -> message.settle(clock.instant()),
                        () -> TwilioWebhooks.statusCallbacks(message),
                        requireNonNullElse(wait, request.validity())));
    }
}
