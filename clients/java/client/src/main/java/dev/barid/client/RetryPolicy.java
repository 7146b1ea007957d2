package dev.barid.client;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Exponential backoff with jitter.
 *
 * @param maxAttempts counts the first attempt too, so 1 turns retries off
 * @param firstWait the bound on the first random wait. It doubles with each attempt
 * @param maxWait the longest wait. A call fails at once if its {@code Retry-After} is longer
 */
public record RetryPolicy(int maxAttempts, Duration firstWait, Duration maxWait) {
    public static final RetryPolicy DEFAULT = new RetryPolicy(5, Duration.ofMillis(500), Duration.ofSeconds(30));

    public RetryPolicy {
        if (maxAttempts < 1 || firstWait.isNegative() || maxWait.isNegative()) {
            throw new IllegalArgumentException("A retry policy needs at least one attempt, and no negative wait.");
        }
    }

    /** Returns how long to wait after an attempt, which counts from 1, or nothing if it was the last. */
    public Optional<Duration> waitAfter(int attempt, Duration retryAfter) {
        if (attempt >= maxAttempts || retryAfter.compareTo(maxWait) > 0) {
            return Optional.empty();
        }
        double bound = Math.min(Math.scalb((double) firstWait.toMillis(), attempt - 1), (double)
                maxWait.minus(retryAfter).toMillis());
        return Optional.of(retryAfter.plusMillis(
                (long) (bound * ThreadLocalRandom.current().nextDouble())));
    }
}
