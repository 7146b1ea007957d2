package dev.barid.provider.spi;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A provider's reply, for one thread. Its body is parsed only when it is asked for. */
public final class HttpReply {
    public interface Headers {
        /** Ignores the letter case of the name. */
        Optional<String> find(String name);
    }

    private final int status;
    private final String text;
    private final Duration retryAfter;
    private final Headers headers;
    private final Object connection;
    private @Nullable JsonNode json;

    public HttpReply(int status, String text, Duration retryAfter, Headers headers) {
        this(status, text, retryAfter, headers, headers);
    }

    public HttpReply(int status, String text, Duration retryAfter, Headers headers, Object connection) {
        this.connection = connection;
        this.status = status;
        this.text = text;
        this.retryAfter = retryAfter;
        this.headers = headers;
    }

    public int status() {
        return status;
    }

    /** The body, read as UTF-8. */
    public String text() {
        return text;
    }

    /** Zero when none was given. */
    public Duration retryAfter() {
        return retryAfter;
    }

    public Headers headers() {
        return headers;
    }

    /** A key that is equal for the replies that came over one connection. */
    public Object connection() {
        return connection;
    }

    /** Missing when the body is something else, such as a proxy's page. */
    public JsonNode json() {
        if (json == null) {
            json = Json.parseLeniently(text);
        }
        return json;
    }

    /** The string under this key of a JSON object, or an empty one. It reads no further, and builds no tree. */
    public String jsonString(String key) {
        return Json.stringIn(text, key);
    }

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /**
     * The outcome of a reply that did not accept the request. The status decides where HTTP itself gives the meaning.
     * Where the request was understood and refused, the provider's code decides.
     *
     * @param knownCode the code's meaning, if the provider's table has it
     */
    public CallOutcome outcome(@Nullable String providerCode, Optional<ErrorClass> knownCode) {
        String code = requireNonNullElse(providerCode, "http_" + status);
        ErrorClass errorClass = switch (status) {
            case 429 -> knownCode.filter(Failure.SENDER_THROTTLED::equals).orElse(Failure.THROTTLED);
            case 408, 503 -> Failure.UNAVAILABLE;
            case 500 -> Failure.SERVER_ERROR;
            case 401, 402, 407 -> Failure.ACCOUNT_INCIDENT;
            // With no known code, these and a redirect say that the account or its base_url is wrong.
            case 403, 404, 405, 301, 302, 303, 307, 308 -> knownCode.orElse(Failure.ACCOUNT_INCIDENT);
            default -> status / 100 == 4 ? knownCode.orElse(Refusal.REJECTED) : Failure.NO_ANSWER;
        };
        return outcomeAs(errorClass, code);
    }

    /**
     * Like {@link #outcome}, for a call that sends a message. A gateway in front of the provider may have passed the
     * request on before it answered 5xx, so only the provider's own 503 shows that nothing was sent.
     *
     * @param ownBody whether the body is an error in the provider's own format
     */
    public CallOutcome outcomeOfSend(@Nullable String providerCode, Optional<ErrorClass> knownCode, boolean ownBody) {
        return status / 100 == 5 && !ownBody
                ? outcomeAs(Failure.NO_ANSWER, "http_" + status)
                : outcome(providerCode, knownCode);
    }

    /** A failure gets this reply's {@code Retry-After}. */
    public CallOutcome outcomeAs(ErrorClass errorClass, String code) {
        return errorClass instanceof Failure failure
                ? new CallOutcome.Failed(failure, code, retryAfter)
                : errorClass.outcome(code);
    }

    /** For a provider whose 429 may lack {@code Retry-After}, and has {@code X-RateLimit-Reset} in epoch seconds. */
    public HttpReply withRateLimitReset(Instant now) {
        if (status != 429 || !retryAfter.isZero()) {
            return this;
        }
        return headers.find("X-RateLimit-Reset")
                .filter(seconds -> seconds.matches("\\d{1,10}"))
                .map(seconds -> Instant.ofEpochSecond(Long.parseLong(seconds)))
                .filter(now::isBefore)
                .map(reset -> new HttpReply(status, text, Duration.between(now, reset), headers, connection))
                .orElse(this);
    }

    @Override
    public String toString() {
        return "HttpReply[" + status + "]";
    }
}
