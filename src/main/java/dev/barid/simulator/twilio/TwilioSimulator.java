package dev.barid.simulator.twilio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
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
import java.net.URI;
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
            Pattern.compile("/" + API_VERSION + "/Accounts/(?<account>[^/]+)/Messages(?:/(?<sid>[^/]+))?\\.json");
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
            TwilioErrorReplies.reply(TwilioErrorReplies.NOT_FOUND).writeTo(exchange);
            return;
        }
        boolean rightCredentials = route.group("account").equals(ACCOUNT_SID)
                && AUTHORIZATION.equals(exchange.getRequestHeaders().getFirst("Authorization"));
        String sid = route.group("sid");
        if (exchange.getRequestMethod().equals("GET")) {
            lookUp(sid, exchange.getRequestURI(), rightCredentials).writeTo(exchange);
        } else if (exchange.getRequestMethod().equals("POST") && sid == null) {
            String contentType = exchange.getRequestHeaders().getFirst("Content-Type");
            send(exchange, TwilioRequest.read(contentType, HttpListener.bodyOf(exchange)), rightCredentials);
        } else {
            TwilioErrorReplies.reply(TwilioErrorReplies.METHOD_NOT_ALLOWED).writeTo(exchange);
        }
    }

    private SimulatedReply lookUp(@Nullable String sid, URI url, boolean rightCredentials) {
        Faults faults = faults();
        if (faults.serverError() != 0) {
            return TwilioErrorReplies.serverError(faults.serverError()).withRetryAfterOf(faults);
        }
        if (!rightCredentials || faults.refusedLogin()) {
            return TwilioErrorReplies.reply(TwilioErrorReplies.BAD_CREDENTIALS);
        }
        if (sid == null) {
            return TwilioListEndpoint.reply(FormCodec.decode(url.getRawQuery()), messages);
        }
        TwilioMessage message = messages.find(sid);
        return message == null
                ? TwilioErrorReplies.reply(TwilioErrorReplies.NOT_FOUND)
                : SimulatedReply.json(200, message.toJson());
    }

    @Override
    protected @Nullable SimulatedReply refusalOf(TwilioRequest request, Arrival arrival, boolean rightCredentials) {
        return switch (arrival.decision()) {
            case SERVER_ERROR -> TwilioErrorReplies.serverError(arrival.faults().serverError());
            case THROTTLED -> TwilioErrorReplies.reply(TwilioErrorReplies.TOO_MANY_REQUESTS);
            case ADMITTED -> {
                if (!rightCredentials || arrival.faults().refusedLogin()) {
                    yield TwilioErrorReplies.reply(TwilioErrorReplies.BAD_CREDENTIALS);
                }
                Integer invalid = request.validate();
                yield invalid != null
                        ? TwilioErrorReplies.reply(invalid)
                        : TwilioForcedNumbers.refusalFor(request.to(), arrival.faults());
            }
        };
    }

    @Override
    protected WebhookPost webhookFor(IncomingSms text) {
        return TwilioInbound.of(text);
    }

    @Override
    protected Acceptance accept(TwilioRequest request, Instant at) {
        TwilioMessage message = messages.create(request, at, TwilioForcedNumbers.laterErrorFor(request.to(), faults()));
        return new Acceptance(
                message.sid(),
                SimulatedReply.json(201, message.toJson()),
                new PendingReceipts(() -> message.settle(clock.instant()), () -> TwilioStatusCallbacks.of(message)));
    }
}
