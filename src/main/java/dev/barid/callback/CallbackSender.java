package dev.barid.callback;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.CallbackSettings;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.net.URI;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Posts an event to a tenant's receiver, signed as the Standard Webhooks specification says. */
final class CallbackSender implements MessageSender {
    private final CallbackSettings settings;
    private final HttpTransport http;
    private final String target;
    private final Clock clock;

    CallbackSender(CallbackSettings settings, Context context) {
        URI url = settings.url();
        this.settings = settings;
        this.http = context.openHttp(URI.create(url.getScheme() + "://" + url.getRawAuthority()));
        this.target = url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        this.clock = context.clock();
    }

    @Override
    public CallOutcome send(OutboundMessage event, CallGate gate) {
        String id = event.attempt().work().toString();
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        String body = event.content().get(MessagePart.BODY);
        Map<String, String> headers = Map.of(
                "Content-Type",
                "application/json",
                "webhook-id",
                id,
                "webhook-timestamp",
                timestamp,
                "webhook-signature",
                signatureOf(settings.keys(), id, timestamp, body));
        try {
            return outcomeOf(http.call(new HttpCall("POST", target, headers, body), gate));
        } catch (CallFailedException failed) {
            return failed.outcome();
        }
    }

    static String signatureOf(List<Secret> keys, String id, String timestamp, String body) {
        return keys.stream()
                .map(key -> new HmacUtils(
                                HmacAlgorithms.HMAC_SHA_256, Base64.getDecoder().decode(key.value()))
                        .hmac(id + "." + timestamp + "." + body))
                .map(mac -> "v1," + Base64.getEncoder().encodeToString(mac))
                .collect(joining(" "));
    }

    /** Every failure is retried, as a receiver that refuses an event now may be fixed later. */
    private static CallOutcome outcomeOf(HttpReply reply) {
        if (reply.isSuccess()) {
            return new CallOutcome.Accepted(null);
        }
        Failure failure = switch (reply.status()) {
            case 410 -> Failure.ACCOUNT_INCIDENT;
            case 429 -> Failure.THROTTLED;
            // A refused event says nothing of the receiver's health, and must not open the breaker.
            default -> reply.status() / 100 == 4 ? Failure.DEFERRED : Failure.UNAVAILABLE;
        };
        return new CallOutcome.Failed(failure, "http_" + reply.status(), reply.retryAfter());
    }

    @Override
    public void close() {
        http.close();
    }
}
