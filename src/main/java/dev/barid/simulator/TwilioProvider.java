package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.ReceiptSender.Fate;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Twilio's Messages resource: create, fetch and list. */
final class TwilioProvider extends HttpMessageProvider<TwilioRequest> {
    static final String API_VERSION = "2010-04-01";
    static final String MESSAGES_PATH = "/" + API_VERSION + "/Accounts/" + Simulator.TWILIO_ACCOUNT_SID + "/Messages";
    private static final Pattern ROUTE =
            Pattern.compile("/" + API_VERSION + "/Accounts/(?<account>[^/]+)/Messages(?:/(?<sid>[^/]+))?\\.json");
    private static final String AUTHORIZATION = "Basic "
            + Base64.getEncoder()
                    .encodeToString((Simulator.TWILIO_ACCOUNT_SID + ":" + Simulator.TWILIO_AUTH_TOKEN).getBytes(UTF_8));

    private final TwilioMessages messages = new TwilioMessages();
    private final Clock clock;

    TwilioProvider(Clock clock) {
        super(clock, ForcedNumbers.ALL);
        this.clock = clock;
    }

    @Override
    public void reset() {
        messages.clear();
        super.reset();
    }

    @Override
    void route(HttpExchange exchange) throws IOException {
        Matcher route = ROUTE.matcher(exchange.getRequestURI().getPath());
        if (!route.matches()) {
            TwilioErrors.reply(TwilioErrors.NOT_FOUND).writeTo(exchange);
            return;
        }
        boolean rightCredentials = route.group("account").equals(Simulator.TWILIO_ACCOUNT_SID)
                && AUTHORIZATION.equals(exchange.getRequestHeaders().getFirst("Authorization"));
        String sid = route.group("sid");
        if (exchange.getRequestMethod().equals("GET")) {
            lookUp(sid, exchange.getRequestURI(), rightCredentials).writeTo(exchange);
        } else if (exchange.getRequestMethod().equals("POST") && sid == null) {
            String contentType = exchange.getRequestHeaders().getFirst("Content-Type");
            send(exchange, TwilioRequest.read(contentType, HttpListener.bodyOf(exchange)), rightCredentials);
        } else {
            TwilioErrors.reply(TwilioErrors.METHOD_NOT_ALLOWED).writeTo(exchange);
        }
    }

    private HttpReply lookUp(@Nullable String sid, URI url, boolean rightCredentials) {
        Faults faults = faults();
        if (faults.serverError() != 0) {
            return TwilioErrors.serverError(faults.serverError()).withRetryAfterOf(faults);
        }
        if (!rightCredentials || faults.refusedLogin()) {
            return TwilioErrors.reply(TwilioErrors.BAD_CREDENTIALS);
        }
        if (sid == null) {
            return TwilioListing.reply(Form.decode(url.getRawQuery()), messages);
        }
        TwilioMessage message = messages.find(sid);
        return message == null ? TwilioErrors.reply(TwilioErrors.NOT_FOUND) : HttpReply.json(200, message.toJson());
    }

    @Override
    @Nullable
    HttpReply refusalOf(TwilioRequest request, Arrival arrival, boolean rightCredentials) {
        return switch (arrival.verdict()) {
            case SERVER_ERROR -> TwilioErrors.serverError(arrival.faults().serverError());
            case THROTTLED -> TwilioErrors.reply(TwilioErrors.TOO_MANY_REQUESTS);
            case LET_IN -> {
                if (!rightCredentials || arrival.faults().refusedLogin()) {
                    yield TwilioErrors.reply(TwilioErrors.BAD_CREDENTIALS);
                }
                Integer mistake = request.firstMistake();
                yield mistake != null
                        ? TwilioErrors.reply(mistake)
                        : TwilioNumbers.refusalFor(request.to(), arrival.faults());
            }
        };
    }

    @Override
    Receipt webhookFor(InboundText text) {
        return TwilioInbound.of(text);
    }

    @Override
    Acceptance accept(TwilioRequest request, Instant at) {
        TwilioMessage message = messages.create(request, at, TwilioNumbers.laterErrorFor(request.to(), faults()));
        return new Acceptance(
                message.sid(),
                HttpReply.json(201, message.toJson()),
                new Fate(() -> message.settle(clock.instant()), () -> TwilioReceipts.of(message)));
    }
}
