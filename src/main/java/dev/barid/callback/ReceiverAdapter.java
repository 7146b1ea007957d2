package dev.barid.callback;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.CallbackSettings;
import dev.barid.catalog.Part;
import dev.barid.platform.Secret;
import dev.barid.provider.Account;
import dev.barid.provider.CallFailed;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
import dev.barid.provider.Messenger;
import dev.barid.provider.Outgoing;
import dev.barid.provider.http.HttpCall;
import dev.barid.provider.http.HttpCaller;
import dev.barid.provider.http.HttpReply;
import java.net.URI;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Posts an event as Standard Webhooks has it. */
final class ReceiverAdapter implements Messenger {
    private final CallbackSettings settings;
    private final HttpCaller caller;
    private final String target;
    private final Clock clock;

    ReceiverAdapter(CallbackSettings settings, Account account, Surroundings surroundings) {
        URI url = settings.url();
        this.settings = settings;
        this.caller =
                new HttpCaller(URI.create(url.getScheme() + "://" + url.getRawAuthority()), account, surroundings);
        this.target = url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        this.clock = surroundings.clock();
    }

    @Override
    public CallOutcome send(Outgoing event, Departure departure) {
        String id = event.attempt().work().toString();
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        String body = event.content().get(Part.BODY);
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
            return outcomeOf(caller.call(new HttpCall("POST", target, headers, body), departure));
        } catch (CallFailed failed) {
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

    /** No answer is final: a receiver that refuses an event today may be mended tonight. */
    private static CallOutcome outcomeOf(HttpReply reply) {
        if (reply.isSuccess()) {
            return new CallOutcome.Accepted(null);
        }
        Failure failure = switch (reply.status()) {
            case 410 -> Failure.ACCOUNT_INCIDENT;
            case 429 -> Failure.THROTTLED;
            // One event that it refuses says nothing of its health, and must not open the breaker for the others.
            default -> reply.status() / 100 == 4 ? Failure.DEFERRED : Failure.UNAVAILABLE;
        };
        return new CallOutcome.Failed(failure, "http_" + reply.status(), reply.retryAfter());
    }

    @Override
    public void close() {
        caller.close();
    }
}
