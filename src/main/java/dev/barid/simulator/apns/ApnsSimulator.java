package dev.barid.simulator.apns;

import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.PushSimulator;
import dev.barid.simulator.core.message.SeededKeys;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;

/** The Apple Push Notification service, for any topic. Like Apple, it takes a repeated {@code apns-id} as a new push. */
public final class ApnsSimulator extends PushSimulator {
    public static final int DEFAULT_PORT = 2197;
    public static final String TEAM_ID = "TEAMID1234";
    public static final String KEY_ID = "KEYID12345";
    public static final String TOPIC = "test.simulator.app";

    private final ApnsAuthCheck login = new ApnsAuthCheck(() -> SeededKeys.ec().getPublic());
    private final Http2Listener listener;

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("apns", OptionalInt.of(DEFAULT_PORT), ApnsSimulator::new);
        }
    }

    private ApnsSimulator(SimulatorContext context) throws IOException {
        super(context, ApnsForcedTokens.FORCED);
        // APNs speaks only HTTP/2, so it cannot share the HTTP port.
        listener = new Http2Listener(context.ownPort(), context.tls(), this::handle, login::connectionClosed);
    }

    @Override
    public Optional<String> summary() {
        return Optional.of("APNs      %s  its account's file: %s/simulator/apns/account".formatted(url(), baseUrl));
    }

    @Override
    public Optional<String> accountFile() {
        return Optional.of(
                """
                kind: apns
                base_url: %s
                team_id: %s
                key_id: %s
                topic: %s
                private_key: |
                %s""".formatted(url(), TEAM_ID, KEY_ID, TOPIC, privateKey().indent(2)));
    }

    /** The scheme is {@code http}, which needs no trusted certificate, unless the simulator was started with TLS. */
    public URI url() {
        return listener.url();
    }

    /** The text of a {@code .p8} file. */
    public static String privateKey() {
        return SeededKeys.privatePem(SeededKeys.ec());
    }

    @Override
    public void stop() {
        listener.stop();
        super.stop();
    }

    private void handle(Http2Listener.Request request, Caller caller) {
        String id = request.headers().getOrDefault("apns-id", UUID.randomUUID().toString());
        serve(
                pushIn(request),
                caller,
                arrival -> refusalOf(request, caller, arrival)
                        .map(refusal -> Answer.refusal(refusal.withHeader("apns-id", id)))
                        .orElseGet(() -> new Answer(new SimulatedReply(200, Map.of("apns-id", id), ""), id)));
    }

    private static ReceivedPush pushIn(Http2Listener.Request request) {
        Map<String, String> fields = AnyJson.flatten(AnyJson.parse(request.body()));
        request.headers().forEach((name, value) -> {
            if (name.startsWith("apns-")) {
                fields.put(name, value);
            }
        });
        return new ReceivedPush(
                request.headers().getOrDefault("apns-topic", ""),
                ApnsRules.tokenOf(request),
                fields.get("aps.alert.title"),
                fields.getOrDefault("aps.alert.body", fields.getOrDefault("aps.alert", "")),
                fields);
    }

    private Optional<SimulatedReply> refusalOf(Http2Listener.Request request, Caller caller, Arrival arrival) {
        Instant at = arrival.at();
        // The token is checked below, as Apple has several reasons for refusing a token.
        int error = arrival.errorStatusAfterLogin(true);
        if (error != 0) {
            return Optional.of(ApnsErrorReplies.forStatus(error, at));
        }
        return login.validate(request.headers().get("authorization"), caller.port(), at)
                .or(() -> ApnsRules.validate(request))
                .or(() -> ApnsForcedTokens.reasonIn(ApnsRules.tokenOf(request)))
                .map(reason -> ApnsErrorReplies.of(reason, at));
    }
}
