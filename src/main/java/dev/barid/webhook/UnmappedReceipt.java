package dev.barid.webhook;

import dev.barid.account.Account;
import dev.barid.infra.EnumNames;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;

/** Why the hub could not apply a signed event. */
public enum UnmappedReceipt {
    UNKNOWN_STATUS,
    NO_MATCH;

    public Series of(Account account) {
        return new Series(Metric.UNMAPPED_RECEIPTS, account.name(), "", EnumNames.of(this));
    }
}
