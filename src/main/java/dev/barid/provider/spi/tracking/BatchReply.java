package dev.barid.provider.spi.tracking;

import dev.barid.provider.spi.CallOutcome;
import java.util.Map;
import java.util.UUID;

/**
 * How a call for several records ended.
 *
 * @param outcome of the whole call, which decides the account's health. A failure applies to each record that has no
 *     result. A refusal means that some unknown record spoilt the request. After an acceptance, a record with no result
 *     may or may not have been taken
 * @param results by {@link TrackingItem#parcel}
 */
public record BatchReply(CallOutcome outcome, Map<UUID, ItemResult> results) {

    /** The code of the account incident for an allowance that is used up. */
    public static final String ALLOWANCE_EXHAUSTED = "allowance_exhausted";

    public static BatchReply ofWholeCall(CallOutcome outcome) {
        return new BatchReply(outcome, Map.of());
    }

    public static BatchReply perItem(Map<UUID, ItemResult> itemResults) {
        return new BatchReply(new CallOutcome.Accepted(null), itemResults);
    }
}
