package dev.barid.shipment.view;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Row;
import dev.barid.shipment.model.Registration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts parcels for {@link TrackingStats}. Counts stop at a limit, so they are cheap whatever the backlog. */
@Component
class TrackingStatsStore {

    private static final int MAX_COUNTED = 1_000_000;

    record Waiting(
            long count, @Nullable Instant oldest, @Nullable Instant lastDue) {}

    private final JdbcClient jdbc;

    TrackingStatsStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Counts the parcels still to be registered, including those in a call or waiting for a retry. */
    Waiting waiting(String account, TrafficClass trafficClass) {
        return jdbc.sql("""
                SELECT count(*), min(waiting_since), max(due_at) FROM (
                    SELECT waiting_since, due_at FROM parcel WHERE account = ? AND traffic_class = ? AND expires_at IS NOT NULL
                    ORDER BY waiting_since LIMIT ?) AS counted
                """)
                .params(account, trafficClass.toString(), MAX_COUNTED)
                .query(Row.mapper(
                        row -> new Waiting(row.bigint("count"), row.instantOrNull("min"), row.instantOrNull("max"))))
                .single();
    }

    long parked(String account, Registration state) {
        return jdbc.sql("SELECT count(*) FROM (SELECT FROM parcel WHERE account = ? AND parked = ? LIMIT ?) AS counted")
                .params(account, state.name(), MAX_COUNTED)
                .query(Long.class)
                .single();
    }
}
