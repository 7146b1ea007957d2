package dev.barid.simulator.apns;

import static java.util.Objects.requireNonNullElse;

import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.PushSimulator;
import dev.barid.simulator.core.message.SeededKeys;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The Apple Push Notification service, for any topic. Like Apple, it takes a repeated {@code apns-id} as a new push. */
public final class ApnsSimulator extends PushSimulator implements Http2Listener.Handler {
    private final ApnsAuthCheck login =
            new ApnsAuthCheck(() -> SeededKeys.apple().getPublic());

    public ApnsSimulator(Clock clock) {
        super(clock, ApnsForcedTokens.FORCED);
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
                        .orElseGet(() -> new Answer(new SimulatedReply(200, Map.of("apns-id", id), ""), id)));
    }

    @Override
    public void connectionClosed(int callerPort) {
        login.connectionClosed(callerPort);
    }

    private static Push pushIn(Http2Listener.Request request) {
        Map<String, String> fields = AnyJson.flatten(AnyJson.parse(request.body()));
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

    private Optional<SimulatedReply> refusalOf(Http2Listener.Request request, Caller caller, Arrival arrival) {
        Instant at = arrival.at();
        return switch (arrival.decision()) {
            case SERVER_ERROR ->
                Optional.of(ApnsErrorReplies.serverError(arrival.faults().serverError(), at));
            case THROTTLED -> Optional.of(ApnsErrorReplies.of("TooManyRequests", at));
            case ADMITTED ->
                Optional.of("InvalidProviderToken")
                        .filter(reason -> arrival.faults().refusedLogin())
                        .or(() -> login.validate(request.headers().get("authorization"), caller.port(), at))
                        .or(() -> ApnsRules.validate(request))
                        .or(() -> ApnsForcedTokens.reasonIn(ApnsRules.tokenOf(request)))
                        .map(reason -> ApnsErrorReplies.of(reason, at));
        };
    }
}
