package dev.barid.provider.spi.tracking;

import java.time.Duration;
import java.util.function.Function;

/**
 * How an account's records are checked, batched and retried.
 *
 * @param numberCheck as {@link TrackingProvider#checkNumber}
 * @param maxWait how long a record may wait for its batch to fill
 */
public record TrackingRules(
        Function<String, String> numberCheck,
        CarrierCodes carriers,
        int maxRecords,
        int maxBytes,
        Duration maxWait,
        int maxAttempts,
        Duration maxAge) {}
