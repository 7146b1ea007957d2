package dev.barid.shipment.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.queue.Lane;
import dev.barid.queue.Lease;
import dev.barid.queue.Work;
import dev.barid.queue.retry.AttemptCounts;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A parcel's {@link PendingOperation} as the data of a row of {@link Work}. The row's one timer is for the time at which
 * the operation is due, and after that for a registration's age limit.
 *
 * @param bytes what the parcel adds to a request that registers it
 */
public record ParcelWork(
        @JsonProperty("parcel") UUID parcel,
        @JsonProperty("class") TrafficClass trafficClass,
        @JsonProperty("bytes") int bytes,
        @JsonProperty("since") Instant since,
        @JsonProperty("due_at") Instant dueAt,
        @JsonProperty("attempts") AttemptCounts attempts) {

    public static ParcelWork of(Work row) {
        return row.dataAs(ParcelWork.class);
    }

    static PendingOperation pendingOf(Work row) {
        ParcelWork data = of(row);
        BatchKind kind = BatchKind.of(row);
        return new PendingOperation(
                kind.operation(), data.since, data.dueAt, data.attempts, kind.bisectGroup(), row.lease() != null);
    }

    /** A registration is in its shipments' class and takes its tenant's turn. Any other call is in the reconcile lane. */
    static Work rowOf(Parcel parcel, PendingOperation pending, Instant now) {
        boolean registers = pending.operation() == ParcelOperation.REGISTER;
        var data = new ParcelWork(
                parcel.id(),
                parcel.trafficClass,
                registers ? parcel.settings.bytes().applyAsInt(parcel.item()) : 0,
                pending.since(),
                pending.dueAt(),
                pending.attempts());
        Lane lane = Parcel.laneOf(registers ? parcel.trafficClass : TrafficClass.RECONCILE);
        String tenant = registers ? parcel.tenant : Parcel.NO_TENANT;
        String route = new BatchKind(parcel.account(), pending.operation(), pending.bisectGroup()).route();
        // A new wait gets a new row, as the queue takes an id's time for its start, and a turn holds only in its own
        // flow.
        Optional<Work> kept = parcel.work()
                .filter(old -> pending.inFlight()
                        || (old.lease() == null
                                && old.lane().equals(lane)
                                && old.tenant().equals(tenant)
                                && route.equals(old.route())
                                && of(old).dueAt.equals(data.dueAt)));
        Work row = Work.of(kept.map(Work::id).orElseGet(() -> Ids.dated(data.dueAt)), lane, tenant, route, data);
        return scheduled(
                pending.operation().isRegistering() ? row.expiring(data.since.plus(parcel.settings.maxAge())) : row,
                kept.map(Work::lease).orElse(null),
                now);
    }

    /** Returns the row ready or waiting, as it should be now. The age limit ends no call that is in flight. */
    public static Work scheduled(Work row, @Nullable Lease lease, Instant now) {
        if (lease != null) {
            return row.scheduled(true, hasExpired(row, now) ? null : row.expiresAt())
                    .leased(lease);
        }
        Instant dueAt = of(row).dueAt;
        return dueAt.isAfter(now) ? waitingUntil(row, dueAt) : row.scheduled(true, row.expiresAt());
    }

    public static Work waitingUntil(Work row, Instant time) {
        return row.scheduled(false, hasExpired(row, time) ? row.expiresAt() : time);
    }

    public static boolean hasExpired(Work row, Instant now) {
        return row.expiresAt() != null && !row.expiresAt().isAfter(now);
    }
}
