package dev.barid.simulator;

import static java.util.Objects.requireNonNullElse;

import dev.barid.simulator.Door.Arrival;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The Apple Push Notification service, for any topic. Like Apple, it takes a repeated {@code apns-id} as a new push. */
final class ApnsProvider extends PushProvider implements Http2Listener.Handler {
    private final ApnsLogin login = new ApnsLogin(() -> PushKeys.apple().getPublic());

    ApnsProvider(Clock clock) {
        super(clock, ApnsTokens.FORCED);
    }

    @Override
    public void handle(Http2Listener.Request request, Caller caller) {
        String id = requireNonNullElse(
                request.headers().get("apns-id"), UUID.randomUUID().toString());
        serve(
                pushIn(request),
                caller,
                arrival -> refusalOf(request, caller, arrival)
                        .map(refusal -> Answer.refusal(refusal.withHeader("apns-id", id)))
                        .orElseGet(() -> new Answer(new HttpReply(200, Map.of("apns-id", id), ""), id)));
    }

    @Override
    public void connectionClosed(int callerPort) {
        login.forget(callerPort);
    }

    private static Push pushIn(Http2Listener.Request request) {
        Map<String, String> fields = PushJson.flatten(PushJson.parse(request.body()));
        request.headers().forEach((name, value) -> {
            if (name.startsWith("apns-")) {
                fields.put(name, value);
            }
        });
        return new Push(
                request.headers().getOrDefault("apns-topic", ""),
                ApnsRules.tokenOf(request),
                fields.get("aps.alert.title"),
                fields.getOrDefault("aps.alert.body", fields.getOrDefault("aps.alert", "")),
                fields);
    }

    private Optional<HttpReply> refusalOf(Http2Listener.Request request, Caller caller, Arrival arrival) {
        Instant at = arrival.at();
        return switch (arrival.verdict()) {
            case SERVER_ERROR ->
                Optional.of(ApnsErrors.serverError(arrival.faults().serverError(), at));
            case THROTTLED -> Optional.of(ApnsErrors.of("TooManyRequests", at));
            case LET_IN ->
                Optional.of("InvalidProviderToken")
                        .filter(reason -> arrival.faults().refusedLogin())
                        .or(() -> login.mistakeIn(request.headers().get("authorization"), caller.port(), at))
                        .or(() -> ApnsRules.mistakeIn(request))
                        .or(() -> ApnsTokens.reasonIn(ApnsRules.tokenOf(request)))
                        .map(reason -> ApnsErrors.of(reason, at));
        };
    }
}
