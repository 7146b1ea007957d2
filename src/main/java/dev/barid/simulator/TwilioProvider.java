package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.ReceiptSender.Fate;
import dev.barid.simulator.UnansweredCalls.Waiting;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Twilio's Messages resource: create, fetch and list. */
final class TwilioProvider extends AbstractProvider implements HttpHandler {
    static final String API_VERSION = "2010-04-01";
    static final String MESSAGES_PATH = "/" + API_VERSION + "/Accounts/" + Simulator.TWILIO_ACCOUNT_SID + "/Messages";
    private static final Pattern ROUTE =
            Pattern.compile("/" + API_VERSION + "/Accounts/(?<account>[^/]+)/Messages(?:/(?<sid>[^/]+))?\\.json");
    private static final String AUTHORIZATION = "Basic "
            + Base64.getEncoder()
                    .encodeToString((Simulator.TWILIO_ACCOUNT_SID + ":" + Simulator.TWILIO_AUTH_TOKEN).getBytes(UTF_8));

    private final TwilioMessages messages = new TwilioMessages();
    // HttpServer does not announce connections, so the caller's port stands for one.
    private final Set<Integer> callerPorts = ConcurrentHashMap.newKeySet();
    private final Clock clock;

    TwilioProvider(Clock clock) {
        super(clock, TwilioNumbers.FORCED);
        this.clock = clock;
    }

    @Override
    public int connections() {
        return callerPorts.size();
    }

    @Override
    public void reset() {
        messages.clear();
        callerPorts.clear();
        super.reset();
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        callerPorts.add(exchange.getRemoteAddress().getPort());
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
            create(exchange, rightCredentials);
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

    private void create(HttpExchange exchange, boolean rightCredentials) throws IOException {
        var request = TwilioRequest.read(
                exchange.getRequestHeaders().getFirst("Content-Type"), HttpListener.bodyOf(exchange));
        Arrival arrival = door.knock();
        // Closing an exchange that has sent nothing closes its connection.
        Waiting caller = unanswered.add(exchange::close);
        Consumer<HttpReply> answer = reply -> {
            if (caller.claim()) {
                reply.withRetryAfterOf(arrival.faults()).writeTo(exchange);
            }
        };
        HttpReply refusal = refusalOf(request, arrival, rightCredentials);
        if (refusal == null) {
            accept(request, arrival, caller, answer);
            return;
        }
        callLog.add(request.asCall(arrival.at(), refusal.status(), null));
        delays.after(
                refusal.status() == 429 ? Duration.ZERO : arrival.faults().latency(), () -> answer.accept(refusal));
    }

    private static @Nullable HttpReply refusalOf(TwilioRequest request, Arrival arrival, boolean rightCredentials) {
        return switch (arrival.verdict()) {
            case SERVER_ERROR -> TwilioErrors.serverError(arrival.faults().serverError());
            case THROTTLED -> TwilioErrors.reply(TwilioErrors.TOO_MANY_REQUESTS);
            case LET_IN -> {
                if (!rightCredentials || arrival.faults().refusedLogin()) {
                    yield TwilioErrors.reply(TwilioErrors.BAD_CREDENTIALS);
                }
                Integer mistake = request.firstMistake();
                yield mistake != null ? TwilioErrors.reply(mistake) : TwilioNumbers.refusalFor(request.to());
            }
        };
    }

    private void accept(TwilioRequest request, Arrival arrival, Waiting caller, Consumer<HttpReply> answer) {
        Faults faults = arrival.faults();
        TwilioMessage message = messages.create(request, arrival.at());
        HttpReply created = HttpReply.json(201, message.toJson());
        Ending ending = Ending.of(this, request.to(), faults);
        Runnable end = switch (ending) {
            case REPLY -> () -> answer.accept(created);
            case HANG -> () -> delays.after(Ending.LONGEST_HANG, caller::drop);
            case DROP -> caller::drop;
        };
        var fate = new Fate(() -> message.settle(clock.instant()), TwilioReceipts.of(message));
        receiptSender.holdIfAsked(faults, fate);
        callLog.add(request.asCall(arrival.at(), ending.statusSeenByCaller(201), message.sid()));
        delays.after(faults.latency(), () -> receiptSender.sendAround(end, faults, fate));
    }
}
