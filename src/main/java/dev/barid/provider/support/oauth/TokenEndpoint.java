package dev.barid.provider.support.oauth;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.support.TransportsByOrigin;
import dev.barid.provider.support.UrlEncodedForm;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** An OAuth server, which exchanges a grant for an access token. */
record TokenEndpoint(Grant grant, HttpTransport http, Clock clock) {
    private static final Pattern HEADER_VALUE = Pattern.compile("[!-~]+");
    private static final Pattern ERROR = Pattern.compile("[a-z_]{1,40}");

    /** RFC 6749 lets a server leave the lifetime out. A token that ends sooner is refused once, and replaced. */
    private static final int ASSUMED_SECONDS = 900;

    /** @throws CallFailedException whose outcome never says "may have been sent", since no message was sent */
    AccessToken fetch() throws CallFailedException {
        Instant now = clock.instant();
        HttpReply reply = post(grant.formAt(now));
        String value = reply.json().path("access_token").stringValue("");
        int seconds = reply.json().path("expires_in").asInt(ASSUMED_SECONDS);
        if (reply.isSuccess() && HEADER_VALUE.matcher(value).matches() && seconds > 0) {
            return new AccessToken(value, now.plusSeconds(seconds));
        }
        String error = reply.json().path("error").stringValue("");
        String code = ERROR.matcher(error).matches() ? error : "token_http_" + reply.status();
        boolean temporary =
                reply.isSuccess() || reply.status() >= 500 || reply.status() == 429 || reply.status() == 408;
        throw new CallFailedException(new CallOutcome.Failed(
                temporary ? Failure.UNAVAILABLE : Failure.ACCOUNT_INCIDENT, code, reply.retryAfter()));
    }

    private HttpReply post(Map<String, String> form) throws CallFailedException {
        var headers = new HashMap<>(grant.headers());
        headers.put("Content-Type", UrlEncodedForm.CONTENT_TYPE);
        try {
            return http.call(
                    new HttpCall(
                            "POST",
                            TransportsByOrigin.targetOf(grant.tokenUrl()),
                            headers,
                            UrlEncodedForm.encode(form)),
                    CallGate.OPEN);
        } catch (CallFailedException e) {
            throw new CallFailedException(AccessTokenCache.NO_TOKEN);
        }
    }
}
