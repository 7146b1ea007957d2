package dev.barid.provider.fcm;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.AuthRetry;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** FCM has neither receipts nor a look-up. Each call has a connection to itself, so none waits behind a campaign's. */
final class FcmAdapter implements MessageSender {
    /** Quotas are counted by the minute. */
    private static final Duration WAIT_AFTER_QUOTA = Duration.ofMinutes(1);

    private final AuthRetry authRetry = new AuthRetry();
    private final String sendPath;
    private final HttpTransport http;
    private final HttpTransport tokenHttp;
    private final AccessTokenCache tokens;
    private final Clock clock;

    FcmAdapter(URI baseUrl, String projectId, ServiceAccount serviceAccount, Context context) {
        URI tokenUrl = serviceAccount.tokenUrl();
        this.clock = context.clock();
        this.sendPath = "/v1/projects/" + projectId + "/messages:send";
        this.http = context.openHttp(baseUrl);
        this.tokenHttp = context.openHttp(URI.create(tokenUrl.getScheme() + "://" + tokenUrl.getRawAuthority()));
        var tokenEndpoint = new TokenEndpoint(serviceAccount, tokenHttp, clock);
        this.tokens = new AccessTokenCache(tokenEndpoint::fetch, context.timeout(), clock);
        tokens.keepFresh();
    }

    @Override
    public CallOutcome send(OutboundMessage message, CallGate gate) {
        try {
            AccessToken token = tokens.current();
            Map<String, String> headers = Map.of(
                    "Authorization", token.authorization(),
                    "Content-Type", "application/json; charset=utf-8",
                    "X-GOOG-API-FORMAT-VERSION", "2");
            HttpReply reply = http.call(
                    new HttpCall("POST", sendPath, headers, FcmRequest.bodyOf(message, clock.instant())), gate);
            String name = reply.json().path("name").stringValue("");
            if (!reply.isSuccess() || name.isEmpty()) {
                return outcomeOf(new FcmError(reply), token);
            }
            authRetry.accepted();
            return new CallOutcome.Accepted(name);
        } catch (CallFailedException e) {
            return e.outcome();
        }
    }

    private CallOutcome outcomeOf(FcmError error, AccessToken token) throws CallFailedException {
        return switch (error.fcmCode().orElse("")) {
            case "UNREGISTERED" -> Refusal.INVALID_ADDRESS.outcome(error.code());
            case "SENDER_ID_MISMATCH" -> Refusal.REJECTED.outcome(error.code());
            // Firebase's own key for Apple or the web is bad. A pause would stop Android too, so this only alerts.
            case "THIRD_PARTY_AUTH_ERROR", "APNS_AUTH_ERROR" -> Refusal.NO_ROUTE.outcome(error.code());
            default -> outcomeByStatus(error, token);
        };
    }

    private CallOutcome outcomeByStatus(FcmError error, AccessToken token) throws CallFailedException {
        HttpReply reply = error.reply();
        return switch (reply.status()) {
            case 400 -> (error.provesTokenInvalid() ? Refusal.INVALID_ADDRESS : Refusal.REJECTED).outcome(error.code());
            case 401 -> {
                tokens.discard(token);
                // If the key itself has been revoked, this throws the account incident.
                tokens.current();
                yield authRetry.refused(token).outcome(error.code());
            }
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
        tokenHttp.close();
        http.close();
    }
}
