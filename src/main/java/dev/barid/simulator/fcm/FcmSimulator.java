package dev.barid.simulator.fcm;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.PushSimulator;
import dev.barid.simulator.core.message.SeededKeys;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Firebase Cloud Messaging's HTTP v1 API for one project, and the OAuth server in front of it. */
public final class FcmSimulator extends PushSimulator {
    public static final String PROJECT_ID = "simulator";

    static final String PROJECTS_PATH = "/v1/projects/";
    static final String TOKEN_PATH = "/token";
    static final String EMAIL = "barid@simulator.test";
    static final String KEY_ID = "simulator-key";

    private static final Pattern SEND_PATH = Pattern.compile(PROJECTS_PATH + "([^/]+)/messages:send");
    private static final Pattern FORCED_ERROR = Pattern.compile("fail-([a-z-]+)(:.*)?");

    private static final Map<ForcedOutcome, String> FORCED = Map.of(
            ForcedOutcome.INVALID_RECIPIENT, "fail-unregistered",
            ForcedOutcome.REFUSED, "fail-invalid-argument",
            ForcedOutcome.THROTTLED, "fail-project-quota",
            ForcedOutcome.UNAVAILABLE, "fail-unavailable",
            ForcedOutcome.SERVER_ERROR, "fail-internal",
            ForcedOutcome.GATEWAY_TIMEOUT, "fail-gateway-timeout",
            ForcedOutcome.ACCOUNT_INCIDENT, "fail-permission-denied",
            ForcedOutcome.ACCEPT_THEN_HANG, "accept-then-hang",
            ForcedOutcome.ACCEPT_THEN_DROP, "accept-then-drop");

    private final FcmOAuthServer login =
            new FcmOAuthServer(() -> SeededKeys.rsa().getPublic(), EMAIL, KEY_ID);

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("fcm", FcmSimulator::new);
        }
    }

    private FcmSimulator(SimulatorContext context) {
        super(context, FORCED);
    }

    @Override
    public Optional<String> summary() {
        return Optional.of("FCM       %1$s  its account's file: %1$s/simulator/fcm/account".formatted(baseUrl));
    }

    @Override
    public Optional<String> accountFile() {
        return Optional.of("""
                kind: fcm
                base_url: %s
                service_account: '%s'
                """.formatted(baseUrl, serviceAccount()));
    }

    /** The text of a service account's key file, on one line. */
    public String serviceAccount() {
        return AnyJson.object()
                .put("type", "service_account")
                .put("project_id", PROJECT_ID)
                .put("private_key_id", KEY_ID)
                .put("private_key", SeededKeys.privatePem(SeededKeys.rsa()))
                .put("client_email", EMAIL)
                .put("client_id", "1")
                .put("token_uri", baseUrl + TOKEN_PATH)
                .toString();
    }

    /** The access tokens given out so far get a 401 from now on. New ones are still given out. */
    public void revokeAccessTokens() {
        login.revokeAll();
    }

    @Override
    public Map<String, HttpHandler> handlers() {
        return Map.of(PROJECTS_PATH, this::send, TOKEN_PATH, this::grantToken);
    }

    private void grantToken(HttpExchange exchange) throws IOException {
        String form = HttpListener.bodyOf(exchange);
        SimulatedReply reply =
                faults().refusedLogin() ? FcmOAuthServer.error("invalid_grant") : login.grant(form, clock.instant());
        reply.writeTo(exchange);
    }

    private void send(HttpExchange exchange) throws IOException {
        JsonNode body = AnyJson.parse(bodyOf(exchange));
        Matcher path = SEND_PATH.matcher(exchange.getRequestURI().getPath());
        if (!path.matches() || !exchange.getRequestMethod().equals("POST")) {
            FcmErrorReplies.forStatus(404).writeTo(exchange);
            return;
        }
        JsonNode message = body.path("message");
        Map<String, String> fields = AnyJson.flatten(message);
        var push = new ReceivedPush(
                path.group(1),
                FcmRules.targetOf(message),
                fields.get("notification.title"),
                fields.getOrDefault("notification.body", ""),
                fields);
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        boolean onlyValidates = body.path("validate_only").asBoolean(false)
                || body.path("validateOnly").asBoolean(false);
        // Closing an exchange that has sent nothing closes its connection.
        var caller =
                new Caller(exchange.getRemoteAddress().getPort(), reply -> reply.writeTo(exchange), exchange::close);
        serve(
                push,
                caller,
                arrival -> refusalOf(push, message, authorization, arrival)
                        .map(Answer::refusal)
                        .orElseGet(() -> acceptance(push, onlyValidates)));
    }

    /** Google's libraries compress what they send. */
    private static String bodyOf(HttpExchange exchange) throws IOException {
        if ("gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"))) {
            exchange.setStreams(new GZIPInputStream(exchange.getRequestBody()), null);
        }
        return HttpListener.bodyOf(exchange);
    }

    private static Answer acceptance(ReceivedPush push, boolean onlyValidates) {
        String name =
                "projects/" + push.from() + "/messages/" + (onlyValidates ? "fake_message_id" : UUID.randomUUID());
        return new Answer(SimulatedReply.json(200, AnyJson.object().put("name", name)), onlyValidates ? null : name);
    }

    private Optional<SimulatedReply> refusalOf(
            ReceivedPush push, JsonNode message, @Nullable String authorization, Arrival arrival) {
        int error = arrival.errorStatusAfterLogin(login.accepts(authorization, arrival.at()));
        if (error != 0) {
            return Optional.of(FcmErrorReplies.forStatus(error));
        }
        if (!push.from().equals(PROJECT_ID)) {
            return FcmErrorReplies.find("permission-denied");
        }
        Matcher forced = FORCED_ERROR.matcher(push.to());
        return FcmRules.refusalOf(message)
                .or(() -> forced.matches() ? FcmErrorReplies.find(forced.group(1)) : Optional.empty());
    }
}
