package dev.barid.delivery;

import dev.barid.delivery.DeliveryChanges.Move;
import dev.barid.delivery.DeliveryChanges.Source;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Appends the changes to the counts of reports and campaigns, in the transaction that makes them. */
@Component
class CountDeltas {
    /** @param hour null for recipients that have no delivery yet */
    private record Key(Source source, @Nullable Instant hour, String provider, CountedState stage) {
        /** A claim does not pass the unit of work, so pending work has no provider. */
        static Key of(Move move, CountedState stage) {
            return new Key(move.source(), move.hour(), stage.state().isPending() ? "" : move.account(), stage);
        }

        static Key withoutDelivery(Source source) {
            return new Key(source, null, "", CountedState.WAITING);
        }
    }

    private final JdbcClient jdbc;

    CountDeltas(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Counts a new campaign's recipients, once for each of its channels. */
    void expect(List<Source> channels, long recipients) {
        var deltas = new HashMap<Key, Long>();
        channels.forEach(source -> deltas.put(Key.withoutDelivery(source), recipients));
        append(deltas);
    }

    void add(DeliveryChanges changes) {
        var deltas = new HashMap<Key, Long>();
        for (Map.Entry<Move, Long> each : changes.moves().entrySet()) {
            Move move = each.getKey();
            long count = each.getValue();
            deltas.merge(Key.of(move, move.to()), count, CountDeltas::sumOrNull);
            CountedState from = move.from();
            if (from != null && !changes.created()) {
                deltas.merge(Key.of(move, from), -count, CountDeltas::sumOrNull);
            } else if (from != null && move.source().campaign() != null) {
                deltas.merge(Key.withoutDelivery(move.source()), -count, CountDeltas::sumOrNull);
            }
        }
        append(deltas);
    }

    private static @Nullable Long sumOrNull(Long one, Long other) {
        return one + other == 0 ? null : one + other;
    }

    private void append(Map<Key, Long> deltas) {
        if (deltas.isEmpty()) {
            return;
        }
        jdbc.sql("""
                        INSERT INTO count_delta (campaign, hour, tenant, type, channel, provider, state, reach, count)
                        SELECT * FROM unnest(:campaigns::uuid[], :hours::timestamptz[], :tenants::text[], :types::text[], :channels::text[],
                                             :providers::text[], :states::text[], :reaches::text[], :counts::bigint[])
                        """)
                .params(SqlArrays.of(deltas.keySet())
                        .addIds("campaigns", key -> key.source().campaign())
                        .addInstants("hours", Key::hour)
                        .add("tenants", key -> key.source().tenant())
                        .add("types", key -> key.source().type())
                        .add("channels", key -> key.source().channel())
                        .add("providers", Key::provider)
                        .add("states", key -> key.stage().state())
                        .add("reaches", key -> key.stage().reach())
                        .add("counts", deltas::get))
                .update();
    }
}
