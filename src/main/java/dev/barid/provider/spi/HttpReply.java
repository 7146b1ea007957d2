package dev.barid.provider.spi;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A provider's reply.
 *
 * @param json missing when the body is something else, such as a proxy's page
 * @param retryAfter zero when none was given
 * @param text the body, read as UTF-8
 */
public record HttpReply(int status, JsonNode json, Duration retryAfter, String text, Headers headers) {
    public interface Headers {
        /** By its name in any letter case. */
        Optional<String> find(String name);
    }

    public HttpReply(int status, JsonNode json, Duration retryAfter) {
        this(status, json, retryAfter, "", name -> Optional.empty());
    }

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /**
     * The outcome of a reply that is no acceptance. The status decides where HTTP itself has the meaning, and the
     * vendor's table where the request was understood and refused.
     */
    public CallOutcome outcome(@Nullable String providerCode, Optional<ErrorClass> listed) {
        String code = requireNonNullElse(providerCode, "http_" + status);
        ErrorClass errorClass = switch (status) {
            case 429 -> listed.filter(Failure.SENDER_THROTTLED::equals).orElse(Failure.THROTTLED);
            case 408, 503 -> Failure.UNAVAILABLE;
            case 500 -> Failure.SERVER_ERROR;
            case 401, 402, 407 -> Failure.ACCOUNT_INCIDENT;
            // With no known code, these and a redirect say that the account or its base_url is wrong.
            case 403, 404, 405, 301, 302, 303, 307, 308 -> listed.orElse(Failure.ACCOUNT_INCIDENT);
            default -> status / 100 == 4 ? listed.orElse(Refusal.REJECTED) : Failure.NO_ANSWER;
        };
        return outcomeAs(errorClass, code);
    }

    /**
     * For a call that sends a message. A gateway in front of the provider may have passed the request on before it
     * answered 5xx, so only the provider's own 503 shows that nothing was sent.
     *
     * @param ownBody whether the body is an error in the provider's own format
     */
    public CallOutcome outcomeOfSend(@Nullable String providerCode, Optional<ErrorClass> listed, boolean ownBody) {
        return status / 100 == 5 && !ownBody
                ? outcomeAs(Failure.NO_ANSWER, "http_" + status)
                : outcome(providerCode, listed);
    }

    /** A failure keeps the wait that this reply asks for. */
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
                .map(reset -> new HttpReply(status, json, Duration.between(now, reset), text, headers))
                .orElse(this);
    }

    @Override
    public String toString() {
        return "HttpReply[" + status + "]";
    }
}
