package dev.barid.shipment;

import static java.util.stream.Collectors.toSet;

import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Wakeups;
import dev.barid.platform.database.Database;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Every change to a parcel takes one path: lock the set, call its methods, and save it here, in one transaction. */
@Component
public class ParcelLedger {

    private final ParcelStore parcels;
    private final ShipmentStore shipments;
    private final Timelines timelines;
    private final Herald herald;
    private final Wakeups wakeups;
    private final Trackers trackers;
    private final Clock clock;

    ParcelLedger(
            ParcelStore parcels,
            ShipmentStore shipments,
            Timelines timelines,
            Herald herald,
            Wakeups wakeups,
            Trackers trackers,
            Clock clock) {
        this.parcels = parcels;
        this.shipments = shipments;
        this.timelines = timelines;
        this.herald = herald;
        this.wakeups = wakeups;
        this.trackers = trackers;
        this.clock = clock;
    }

    /** @throws DuplicateKeyException if another transaction has made one of the new parcels meanwhile */
    public void save(Collection<Parcel> changed) {
        if (changed.isEmpty()) {
            return;
        }
        parcels.save(changed);
        timelines.extend(changed);
        herald.announce(changed);
        shipments.save(changed);
        Instant now = clock.instant();
        Set<Lane> ready = changed.stream()
                .filter(parcel -> parcel.effort()
                        .filter(next -> next.batch() == null && !next.dueAt().isAfter(now))
                        .isPresent())
                .filter(parcel -> trackers.named(parcel.key.account()).isPresent())
                .flatMap(parcel -> parcel.lane().stream())
                .collect(toSet());
        Database.afterCommit(() -> ready.forEach(wakeups::releaser));
    }
}
