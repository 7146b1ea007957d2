package dev.barid.provider.apns;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.AuthRetry;
import dev.barid.provider.support.HttpAdapter;
import java.time.Clock;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** APNs has neither receipts nor a look-up. */
final class ApnsAdapter implements MessageSender, HttpAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(ApnsAdapter.class);
    private static final Pattern DEVICE_TOKEN = Pattern.compile("\\p{XDigit}+");

    /** Callers choose app names freely, so the cache needs a bound. */
    private static final int MAX_APPS = 10_000;

    private record App(String tenant, @Nullable String name, String topic) {
        static App of(OutboundMessage message) {
            return new App(message.routing().tenant(), message.routing().app(), message.from());
        }
    }

    private final Cache<App, Boolean> justAccepted =
            Caffeine.newBuilder().maximumSize(MAX_APPS).build();

    /** Each class has its own connection, as Apple slows and then closes one that meets a campaign's many refusals. */
    private final Map<TrafficClass, AuthRetry> authRetries = new EnumMap<>(TrafficClass.class);

    private final AtomicBoolean warnedOfTokenUpdates = new AtomicBoolean();
    private final HttpTransport http;
    private final String keyId;
    private final Clock clock;

    ApnsAdapter(HttpTransport http, String keyId, Clock clock) {
        this.http = http;
        this.keyId = keyId;
        this.clock = clock;
        TrafficClass.OF_MESSAGES.forEach(trafficClass -> authRetries.put(trafficClass, new AuthRetry()));
    }

    @Override
    public HttpTransport http() {
        return http;
    }

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        OutboundMessage message = batch.get(0);
        // The token goes into the URL's path, so it must be hexadecimal.
        if (!DEVICE_TOKEN.matcher(message.to()).matches()) {
            return CompletableFuture.completedFuture(List.of(Refusal.INVALID_ADDRESS.outcome("malformed_token")));
        }
        return http.send(
                        ApnsRequest.of(message, clock.instant()),
                        message.routing().trafficClass(),
                        gate)
                .handle(MessageSender.single(reply -> outcomeOf(reply, message)));
    }

    private CallOutcome outcomeOf(HttpReply reply, OutboundMessage message) {
        AuthRetry authRetry = requireNonNull(authRetries.get(message.routing().trafficClass()));
        if (reply.status() != 200) {
            return refusalOf(new ApnsReply(reply), message, () -> authRetry.refused(reply.connection()));
        }
        authRetry.accepted();
        justAccepted.put(App.of(message), true);
        return new CallOutcome.Accepted(reply.headers().find("apns-id").orElse(null));
    }

    private CallOutcome refusalOf(ApnsReply reply, OutboundMessage message, Supplier<Failure> staleToken) {
        String reason = reply.reason();
        return switch (reason) {
            case "BadDeviceToken" -> refusalOfToken(message).outcome(reason);
            case "ExpiredProviderToken", "UnrelatedKeyIdInToken" ->
                staleToken.get().outcome(reason);
            case "TooManyProviderTokenUpdates" -> {
                if (!warnedOfTokenUpdates.getAndSet(true)) {
                    LOG.warn("APNs says that the token of key {} changes too often. Check the clock", keyId);
                }
                yield Failure.THROTTLED.outcome(reason);
            }
            default ->
                ApnsCodes.ERRORS
                        .find(reason)
                        .map(known -> known.outcome(reason))
                        .orElseGet(reply::outcomeByStatus);
        };
    }

    /**
     * Apple gives the same reason for a bad token and for the wrong environment. Only an acceptance just before shows
     * that the token is at fault. Each acceptance counts against one token only, so that a developer's own phone cannot
     * get a whole audience's tokens switched off.
     */
    private Refusal refusalOfToken(OutboundMessage message) {
        return justAccepted.asMap().remove(App.of(message)) != null ? Refusal.INVALID_ADDRESS : Refusal.REJECTED;
    }

    @Override
    public boolean collapsesRepeats() {
        return true;
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("Apple");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return ApnsCodes.ERRORS.explain(code);
    }
}
