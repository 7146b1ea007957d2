package dev.barid.shipment;

import dev.barid.provider.Account;
import dev.barid.provider.tracking.Item;
import dev.barid.provider.tracking.Tracker;
import dev.barid.provider.tracking.TrackingRules;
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
 * @param quietAfter how long it may go without news before the provider is asked
 * @param watchedFor how long without news it is asked about at all
 * @param stops whether the provider can be told to stop tracking
 */
public record Terms(
        int maxAttempts,
        Duration maxAge,
        Duration quietAfter,
        Duration watchedFor,
        boolean stops,
        ToIntFunction<Item> bytes,
        UnaryOperator<String> carrierName,
        Predicate<String> isReturned) {

    /** For an account that has left the configuration. Its parcels can be read and stopped, and get no calls. */
    static final Terms NO_ACCOUNT = new Terms(
            1,
            Duration.ofDays(3),
            Duration.ofDays(1),
            Duration.ZERO,
            false,
            item -> 0,
            code -> code,
            subStatus -> false);

    static Terms of(Account account, Tracker tracker) {
        TrackingRules rules = tracker.rules();
        return new Terms(
                rules.maxAttempts(),
                rules.maxAge(),
                account.lookUpAfter(),
                account.observationWindow(),
                tracker.mostRecords(Tracker.Request.STOP) > 0,
                tracker::bytesOf,
                rules.carriers()::nameOf,
                tracker::isReturned);
    }

    /** Each wait is as long as the silence so far. Null once that is too long. */
    @Nullable
    Instant nextLookUp(Instant heardAt, Instant now) {
        Instant next = now.plus(Collections.max(List.of(quietAfter, Duration.between(heardAt, now))));
        return next.isAfter(heardAt.plus(watchedFor)) ? null : next;
    }
}
