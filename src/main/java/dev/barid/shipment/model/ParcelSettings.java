package dev.barid.shipment.model;

import dev.barid.account.Account;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.provider.spi.tracking.TrackingRules;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a parcel's account sets for it.
 *
 * @param lookUpAfter how long it may go without news before the provider is asked
 * @param observationWindow how long without news it is asked about at all
 * @param canStop whether the provider can be told to stop tracking
 */
public record ParcelSettings(
        int maxAttempts,
        Duration maxAge,
        Duration lookUpAfter,
        Duration observationWindow,
        boolean canStop,
        ToIntFunction<TrackingItem> bytes,
        UnaryOperator<String> carrierName,
        Predicate<String> isReturned) {

    /** For an account that has left the configuration. Its parcels can be read and stopped, and get no calls. */
    static final ParcelSettings NO_ACCOUNT = new ParcelSettings(
            1,
            Duration.ofDays(3),
            Duration.ofDays(1),
            Duration.ZERO,
            false,
            item -> 0,
            code -> code,
            subStatus -> false);

    static ParcelSettings of(Account account, Tracker tracker) {
        TrackingRules rules = tracker.rules();
        return new ParcelSettings(
                rules.maxAttempts(),
                rules.maxAge(),
                account.lookUpAfter(),
                account.observationWindow(),
                tracker.maxRecords(Tracker.Request.STOP) > 0,
                tracker::bytesOf,
                rules.carriers()::nameOf,
                tracker::isReturned);
    }

    /** Each wait is as long as the silence so far. Null once that is too long. */
    @Nullable
    Instant nextLookUp(Instant heardAt, Instant now) {
        Instant next = now.plus(Collections.max(List.of(lookUpAfter, Duration.between(heardAt, now))));
        return next.isAfter(heardAt.plus(observationWindow)) ? null : next;
    }
}
