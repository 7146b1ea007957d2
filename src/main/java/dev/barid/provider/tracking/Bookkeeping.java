package dev.barid.provider.tracking;

import dev.barid.provider.CallFailed;
import dev.barid.provider.Departure;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a provider tells of the account itself. Each method makes one request. */
public interface Bookkeeping {

    /** Registrations that are paid for and not yet used. */
    record Allowance(long total, long left) {}

    record FailedPush(
            String number,
            @Nullable String carrier,
            @Nullable Instant at) {}

    record FailedPushes(List<FailedPush> newestFirst, boolean more) {}

    Allowance allowance(Departure departure) throws CallFailed;

    /** The parcels whose last push the provider gave up on. Pages count from 1. */
    FailedPushes failedPushes(int page, Departure departure) throws CallFailed;
}
