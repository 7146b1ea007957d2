package dev.barid.simulator.twilio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.HttpMessageSimulator;
import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.receipt.ReceiptSender.PendingReceipts;
import dev.barid.simulator.core.receipt.WebhookPost;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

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

    @Override
    protected void clear() {
        messages.clear();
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
        TwilioMessage message = messages.create(request, at, TwilioForcedNumbers.laterErrorFor(request.to(), faults()));
        return new Acceptance(
                message.sid,
                SimulatedReply.json(201, message.toJson()),
                new PendingReceipts(
                        () -> message.settle(clock.instant()), () -> TwilioWebhooks.statusCallbacks(message)));
    }
}
