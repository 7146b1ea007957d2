package dev.barid.simulator.core.receipt;

import java.time.Duration;
import java.util.Set;

/**
 * When a provider retries a post to a webhook.
 *
 * @param count the tries after the first
 * @param on the failures that are retried
 * @param totalTime the limit for all tries together
 */
public record WebhookRetries(int count, Set<Failure> on, Duration readTimeout, Duration totalTime) {
    public enum Failure {
        NO_CONNECTION,
        NO_ANSWER,
        CLIENT_ERROR,
        SERVER_ERROR,
        REDIRECT,
        /** Any other success than 200, such as 204. */
        NOT_200
    }

    boolean allowAnother(int retriesMade, Failure failure) {
        return retriesMade < count && on.contains(failure);
    }
}
