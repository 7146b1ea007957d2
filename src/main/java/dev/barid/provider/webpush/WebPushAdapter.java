package dev.barid.provider.webpush;

import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Refusal.INVALID_ADDRESS;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.barid.infra.Json;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.WebPushKeys;
import dev.barid.provider.spi.message.WebPushSender;
import dev.barid.provider.support.ErrorCodes;
import dev.barid.provider.support.PrivateKeys;
import dev.barid.provider.support.PushMessage;
import dev.barid.provider.support.TransportsByOrigin;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One request to the endpoint of each subscription. Its service cannot tell whether the browser could read it. */
final class WebPushAdapter implements WebPushSender {

    private static final Duration MAX_TTL = Duration.ofDays(28);

    /** A token may live for 24 hours, and Apple wants no new one within an hour. */
    private static final Duration TOKEN_LIFE = Duration.ofHours(12);

    /** A 401 or 403 may be about one subscription, made for another key, so it neither ends that nor pauses the others. */
    private static final ErrorCodes CODES = ErrorCodes.NONE
            .with(INVALID_ADDRESS, "http_404", "does not know the browser's subscription")
            .with(INVALID_ADDRESS, "http_410", "says that the browser's subscription has ended")
            .with(
                    SENDER_INCIDENT,
                    "http_401",
                    "rejected the hub's key",
                    "Check the keys and subject in {file}, and reload.")
            .with(
                    SENDER_INCIDENT,
                    "http_403",
                    "says that the subscription was made for another key",
                    "Check the keys and subject in {file}, and reload.")
            .explaining(
                    "unknown_push_service",
                    "was not called, as the hub does not know it",
                    "If you trust it, add it to other_services in {file}.")
            .explaining("bad_keys", "was not called, as the subscription's keys are not valid");

    private final LoadingCache<URI, String> authorizations;
    private final WebPushProvider.Settings settings;
    private final TransportsByOrigin origins;

    WebPushAdapter(WebPushProvider.Settings settings, Adapter.Context context) {
        this.settings = settings;
        this.origins = new TransportsByOrigin(context);
        this.authorizations = Caffeine.newBuilder()
                .maximumSize(1_000)
                .expireAfterWrite(TOKEN_LIFE.dividedBy(2))
                .executor(Runnable::run)
                .build(origin -> authorizationFor(origin, context.clock().instant()));
    }

    private String authorizationFor(URI origin, Instant now) {
        Map<String, Object> claims = Map.of(
                "aud", origin.toString(), "exp", now.plus(TOKEN_LIFE).getEpochSecond(), "sub", settings.subject());
        return "vapid t=" + PrivateKeys.sign(settings.key(), null, claims) + ", k=" + settings.publicKey();
    }

    @Override
    public String publicKey() {
        return settings.publicKey();
    }

    @Override
    public boolean allows(String endpoint) {
        return allowedUrl(endpoint).isPresent();
    }

    private Optional<URI> allowedUrl(String endpoint) {
        return TransportsByOrigin.parse(endpoint).filter(url -> settings.allows(TransportsByOrigin.originOf(url)));
    }

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        OutboundMessage message = batch.get(0);
        URI endpoint = allowedUrl(message.to()).orElse(null);
        if (endpoint == null) {
            return refused("unknown_push_service");
        }
        var push = new PushMessage(message);
        byte[] body;
        try {
            body = WebPushCipher.encrypt(
                    payloadOf(push), WebPushKeys.in(endpoint).orElseThrow(IllegalArgumentException::new));
        } catch (IllegalArgumentException e) {
            return refused("bad_keys");
        }
        Map<String, String> headers = Map.of(
                "Authorization",
                authorizations.get(TransportsByOrigin.originOf(endpoint)),
                "Content-Encoding",
                "aes128gcm",
                "Content-Type",
                "application/octet-stream",
                "TTL",
                Long.toString(Math.max(0, Math.min(message.timeLeft().toSeconds(), MAX_TTL.toSeconds()))),
                "Urgency",
                push.isUrgent() ? "high" : "normal");
        return origins.send(
                endpoint,
                HttpCall.post(TransportsByOrigin.targetOf(endpoint), headers, body),
                message,
                gate,
                WebPushAdapter::outcomeOf);
    }

    private static CompletableFuture<List<CallOutcome>> refused(String code) {
        return CompletableFuture.completedFuture(List.of(Refusal.INVALID_ADDRESS.outcome(code)));
    }

    /** A browser shows nothing by itself, so the service worker gets every part. */
    private static byte[] payloadOf(PushMessage push) {
        return Json.bytes(push.data(true));
    }

    private static CallOutcome outcomeOf(HttpReply reply) {
        String code = "http_" + reply.status();
        return switch (reply.status()) {
            case 200, 201, 202 -> new CallOutcome.Accepted(null);
            // A service that explains its error does so in JSON. Any other 5xx may be a gateway's.
            default ->
                CODES.find(code)
                        .map(known -> known.outcome(code))
                        .orElseGet(() -> reply.outcomeOfSend(
                                null, Optional.empty(), reply.json().isObject()));
        };
    }

    @Override
    public void close() {
        origins.close();
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("The browser's push service");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return CODES.explain(code);
    }
}
