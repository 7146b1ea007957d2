package dev.barid.provider.spi.tracking;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a tracking provider about the account itself. Each method makes one request. */
public interface AccountQueries {
    /** Registrations that are paid for and not yet used. */
    record Allowance(long total, long left) {}

    record FailedPush(
            String number,
            @Nullable String carrier,
            @Nullable Instant at) {}

    record FailedPushes(List<FailedPush> newestFirst, boolean more) {}

    Allowance allowance(CallGate gate) throws CallFailedException;

    /** The parcels whose last push the provider gave up on. Pages count from 1. */
    FailedPushes failedPushes(int page, CallGate gate) throws CallFailedException;
}
