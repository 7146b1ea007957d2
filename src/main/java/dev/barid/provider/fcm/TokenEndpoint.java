package dev.barid.provider.fcm;

import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.support.UrlEncodedForm;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Google's OAuth server, which exchanges a signed assertion for an access token. */
final class TokenEndpoint implements AutoCloseable {
    private static final Pattern HEADER_VALUE = Pattern.compile("[!-~]+");
    private static final Pattern ERROR = Pattern.compile("[a-z_]{1,40}");

    private final ServiceAccount serviceAccount;
    private final HttpTransport http;
    private final Clock clock;

    TokenEndpoint(ServiceAccount serviceAccount, Adapter.Context context) {
        URI url = serviceAccount.tokenUrl();
        this.serviceAccount = serviceAccount;
        this.http = context.openHttp(URI.create(url.getScheme() + "://" + url.getRawAuthority()));
        this.clock = context.clock();
    }

    /** @throws CallFailedException whose outcome never says "may have been sent", since no message was sent */
    AccessToken fetch() throws CallFailedException {
        Instant now = clock.instant();
        HttpReply reply = post(serviceAccount.assertionAt(now));
        Optional<String> value =
                reply.json().path("access_token").stringValueOpt().filter(HEADER_VALUE.asMatchPredicate());
        int seconds = reply.json().path("expires_in").asInt(0);
        if (reply.isSuccess() && value.isPresent() && seconds > 0) {
            return new AccessToken(value.get(), now, Duration.ofSeconds(seconds));
        }
        String error = reply.json()
                .path("error")
                .stringValueOpt()
                .filter(ERROR.asMatchPredicate())
                .orElse("token_http_" + reply.status());
        boolean temporary =
                reply.isSuccess() || reply.status() >= 500 || reply.status() == 429 || reply.status() == 408;
        throw new CallFailedException(new CallOutcome.Failed(
                temporary ? Failure.UNAVAILABLE : Failure.ACCOUNT_INCIDENT, error, reply.retryAfter()));
    }

    private HttpReply post(String assertion) throws CallFailedException {
        String form = UrlEncodedForm.encode(
                Map.of("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion", assertion));
        try {
            return http.call(
                    new HttpCall(
                            "POST",
                            serviceAccount.tokenUrl().getRawPath(),
                            Map.of("Content-Type", UrlEncodedForm.CONTENT_TYPE),
                            form),
                    () -> true);
        } catch (CallFailedException e) {
            throw new CallFailedException(AccessTokenCache.NO_TOKEN);
        }
    }

    @Override
    public void close() {
        http.close();
    }
}
