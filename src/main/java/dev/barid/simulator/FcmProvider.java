package dev.barid.simulator;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.Door.Arrival;
import java.io.IOException;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Firebase Cloud Messaging's HTTP v1 API for one project, and the OAuth server in front of it. */
final class FcmProvider extends PushProvider {
    static final String PROJECTS_PATH = "/v1/projects/";
    static final String TOKEN_PATH = "/token";
    static final String EMAIL = "barid@simulator.test";
    static final String KEY_ID = "simulator-key";

    private static final Pattern SEND_PATH = Pattern.compile(PROJECTS_PATH + "([^/]+)/messages:send");
    private static final Pattern SPELT_ERROR = Pattern.compile("fail-([a-z-]+)(:.*)?");

    private static final Map<Forced, String> FORCED = Map.of(
            Forced.INVALID_RECIPIENT, "fail-unregistered",
            Forced.REFUSED, "fail-invalid-argument",
            Forced.THROTTLED, "fail-project-quota",
            Forced.UNAVAILABLE, "fail-unavailable",
            Forced.SERVER_ERROR, "fail-internal",
            Forced.GATEWAY_TIMEOUT, "fail-gateway-timeout",
            Forced.ACCOUNT_INCIDENT, "fail-permission-denied",
            Forced.ACCEPT_THEN_HANG, "accept-then-hang",
            Forced.ACCEPT_THEN_DROP, "accept-then-drop");

    final FcmLogin login = new FcmLogin(() -> PushKeys.google().getPublic(), EMAIL, KEY_ID);
    private final Clock clock;

    FcmProvider(Clock clock) {
        super(clock, FORCED);
        this.clock = clock;
    }

    void grantToken(HttpExchange exchange) throws IOException {
        String form = HttpListener.bodyOf(exchange);
        HttpReply reply =
                faults().refusedLogin() ? FcmLogin.error("invalid_grant") : login.grant(form, clock.instant());
        reply.writeTo(exchange);
    }

    void send(HttpExchange exchange) throws IOException {
        JsonNode body = PushJson.parse(bodyOf(exchange));
        Matcher path = SEND_PATH.matcher(exchange.getRequestURI().getPath());
        if (!path.matches() || !exchange.getRequestMethod().equals("POST")) {
            FcmErrors.named("not-found").writeTo(exchange);
            return;
        }
        JsonNode message = body.path("message");
        Map<String, String> fields = PushJson.flatten(message);
        var push = new Push(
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

    private static Answer acceptance(Push push, boolean onlyValidates) {
        String name =
                "projects/" + push.from() + "/messages/" + (onlyValidates ? "fake_message_id" : UUID.randomUUID());
        return new Answer(
                HttpReply.json(200, JsonNodeFactory.instance.objectNode().put("name", name)),
                onlyValidates ? null : name);
    }

    private Optional<HttpReply> refusalOf(
            Push push, JsonNode message, @Nullable String authorization, Arrival arrival) {
        return switch (arrival.verdict()) {
            case SERVER_ERROR ->
                Optional.of(FcmErrors.serverError(arrival.faults().serverError()));
            case THROTTLED -> FcmErrors.find("project-quota");
            case LET_IN -> {
                if (arrival.faults().refusedLogin() || !login.accepts(authorization, arrival.at())) {
                    yield FcmErrors.find("unauthenticated");
                }
                if (!push.from().equals(PushServices.FCM_PROJECT_ID)) {
                    yield FcmErrors.find("permission-denied");
                }
                Matcher spelt = SPELT_ERROR.matcher(push.to());
                yield FcmRules.refusalOf(message)
                        .or(() -> spelt.matches() ? FcmErrors.find(spelt.group(1)) : Optional.empty());
            }
        };
    }
}
