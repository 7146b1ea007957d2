package dev.barid.provider.tracking;

import java.time.Duration;
import java.util.function.Function;

/**
 * How an account's records are checked, batched and retried.
 *
 * @param number accepts a number, already in upper case, that the provider could take, or throws {@link BadValue}
 * @param longestWait of a record for its batch to fill
 */
public record TrackingRules(
        Function<String, String> number,
        Carriers carriers,
        int mostRecords,
        int mostBytes,
        Duration longestWait,
        int maxAttempts,
        Duration maxAge) {}
