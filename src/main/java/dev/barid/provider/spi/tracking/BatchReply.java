package dev.barid.provider.spi.tracking;

import dev.barid.provider.spi.CallOutcome;
import java.util.Map;
import java.util.UUID;

/**
 * How a call for several records ended.
 *
 * @param outcome of the call as a whole, which is what the account's health goes by. A failure holds for each record
 *     that has no finding. A refusal says that some record spoilt the request, and not which. After an acceptance, a
 *     record with no finding may or may not have been taken
 * @param results by {@link TrackingItem#parcel}
 */
public record BatchReply(CallOutcome outcome, Map<UUID, ItemResult> results) {

    /** The code of the incident that a spent allowance is. */
    public static final String ALLOWANCE_EXHAUSTED = "allowance_exhausted";

    public static BatchReply ofWholeCall(CallOutcome outcome) {
        return new BatchReply(outcome, Map.of());
    }

    public static BatchReply perItem(Map<UUID, ItemResult> itemResults) {
        return new BatchReply(new CallOutcome.Accepted(null), itemResults);
    }
}
