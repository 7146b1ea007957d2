package dev.barid.provider.fcm;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.oauth.AccessToken;
import dev.barid.provider.support.oauth.AccessTokens;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** FCM has neither receipts nor a look-up. Each call has a connection to itself, so none waits behind a campaign's. */
final class FcmAdapter implements MessageSender {
    /** Quotas are counted by the minute. */
    private static final Duration WAIT_AFTER_QUOTA = Duration.ofMinutes(1);

    private final String sendPath;
    private final HttpTransport http;
    private final AccessTokens tokens;
    private final Clock clock;

    FcmAdapter(URI baseUrl, String projectId, ServiceAccount serviceAccount, Context context) {
        this.clock = context.clock();
        this.sendPath = "/v1/projects/" + projectId + "/messages:send";
        this.http = context.openHttp(baseUrl);
        this.tokens = new AccessTokens(serviceAccount, context);
    }

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        OutboundMessage message = batch.get(0);
        return tokens.current()
                .thenCompose(token -> http.send(
                                requestFor(message, token), message.routing().trafficClass(), gate)
                        .thenCompose(reply -> outcomeAfter(reply, token)))
                .exceptionally(CallFailedException::outcomeOf)
                .thenApply(List::of);
    }

    private HttpCall requestFor(OutboundMessage message, AccessToken token) {
        Map<String, String> headers = Map.of(
                "Authorization", token.authorization(),
                "Content-Type", "application/json; charset=utf-8",
                "X-GOOG-API-FORMAT-VERSION", "2");
        return new HttpCall("POST", sendPath, headers, FcmRequest.bodyOf(message, clock.instant()));
    }

    private CompletableFuture<CallOutcome> outcomeAfter(HttpReply reply, AccessToken token) {
        String name = reply.isSuccess() ? reply.jsonString("name") : "";
        if (!name.isEmpty()) {
            tokens.accepted();
            return completedFuture(new CallOutcome.Accepted(name));
        }
        var error = new FcmError(reply);
        Optional<ErrorClass> refusal = error.fcmCode().flatMap(FcmCodes.ERRORS::find);
        if (refusal.isPresent() || reply.status() != 401) {
            return completedFuture(
                    refusal.map(known -> known.outcome(error.code())).orElseGet(() -> outcomeByStatus(error)));
        }
        return tokens.refused(token).thenApply(failure -> failure.outcome(error.code()));
    }

    private static CallOutcome outcomeByStatus(FcmError error) {
        HttpReply reply = error.reply();
        return switch (reply.status()) {
            case 400 -> (error.provesTokenInvalid() ? Refusal.INVALID_ADDRESS : Refusal.REJECTED).outcome(error.code());
            case 429 ->
                new CallOutcome.Failed(
                        error.isQuotaOfOneDevice() ? Failure.SENDER_THROTTLED : Failure.THROTTLED,
                        error.code(),
                        reply.retryAfter().isZero() ? WAIT_AFTER_QUOTA : reply.retryAfter());
            default -> reply.outcomeOfSend(error.code(), Optional.empty(), error.isFromGoogle());
        };
    }

    @Override
    public boolean collapsesRepeats() {
        return true;
    }

    @Override
    public void close() {
        tokens.close();
        http.close();
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("Firebase");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return FcmCodes.ERRORS.explain(code);
    }
}
