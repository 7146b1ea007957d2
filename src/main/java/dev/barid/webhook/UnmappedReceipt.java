package dev.barid.webhook;

import dev.barid.platform.Names;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Series;
import dev.barid.provider.Account;

/** Why a signed event meant nothing to the hub. */
public enum UnmappedReceipt {
    UNKNOWN_STATUS,
    NO_MATCH;

    public Series of(Account account) {
        return new Series(Measure.UNMAPPED_RECEIPTS, account.name(), "", Names.of(this));
    }
}
