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
 * The settings that a parcel takes from its account and provider.
 *
 * @param lookUpAfter how long a parcel may go without an update before it is looked up
 * @param observationWindow how long without an update it is still looked up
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

    /** For an account that is no longer configured. Its parcels can be read and stopped, but get no calls. */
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

    /** Each wait is as long as the time since the last update. Returns null once the observation window is over. */
    @Nullable
    Instant nextLookUp(Instant lastUpdateAt, Instant now) {
        Instant next = now.plus(Collections.max(List.of(lookUpAfter, Duration.between(lastUpdateAt, now))));
        return next.isAfter(lastUpdateAt.plus(observationWindow)) ? null : next;
    }
}
