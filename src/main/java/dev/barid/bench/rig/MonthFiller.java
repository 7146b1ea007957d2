package dev.barid.bench.rig;

import static dev.barid.bench.rig.RowCopier.ID;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Adds the last 30 days of a busy hub, as copies of a real code, campaign and parcel. Each day has single codes, and then
 * a campaign nine times their size. A user gets ten messages in all, and one message in fifty fails.
 */
public final class MonthFiller {
    private static final int DAYS = 30;
    private static final int RANGE = 2_000;
    private static final Duration HALF_DAY = Duration.ofHours(12);
    private static final String IN_TRANSIT = "CASE WHEN n % 10 = 0 THEN " + ID + " END";

    private final JdbcClient jdbc;
    private final long perDay;
    private final RowCopier codeRequests;
    private final RowCopier codes;
    private final RowCopier campaignRequests;
    private final RowCopier offers;
    private final RowCopier parcels;
    private final RowCopier shipments;
    private final RowCopier listings;

    public MonthFiller(BenchEnvironment environment, long deliveries) {
        this.jdbc =
                JdbcClient.create(BenchDatabase.connectTo(environment.database().login()));
        this.perDay = deliveries / DAYS;
        this.codeRequests =
                new RowCopier(jdbc, "notification", "type = 'code'", Map.of("id", ID, "request_id", "'r' || " + ID));
        this.campaignRequests = new RowCopier(jdbc, "notification", "campaign", Map.of("id", ID, "request_id", "NULL"));
        this.codes = deliveriesLike("traffic_class = 'transactional'", 1, ID, deliveries / 10);
        this.offers = deliveriesLike("campaign", RANGE, RowCopier.idOf("0"), deliveries / 10);
        this.parcels = new RowCopier(jdbc, "parcel", "true", Map.of("id", ID, "number", "'LV' || :start || n"));
        this.shipments = new RowCopier(
                jdbc,
                "shipment",
                "true",
                Map.of("id", ID, "parcel_id", ID, "order_id", "'A-' || :start || n", "user_id", "'user-' || n"));
        this.listings = new RowCopier(
                jdbc,
                "shipment_listing",
                "true",
                Map.of(
                        "id", ID,
                        "status", "CASE WHEN n % 10 = 0 THEN 'IN_TRANSIT' ELSE 'DELIVERED' END",
                        "status_key", ID,
                        "late_key", IN_TRANSIT,
                        "silent_key", IN_TRANSIT,
                        "folded_order", "'a-' || :start || n"));
    }

    private RowCopier deliveriesLike(String model, int range, String notification, long users) {
        var changed = new HashMap<>(HistoryFiller.CHANGED);
        changed.put("id", RowCopier.idOf("n", range));
        changed.put("notification_id", notification);
        changed.put("user_id", "'user-' || abs(hashtext((:start + n)::text)::bigint) % " + users);
        changed.put("state", "CASE WHEN n % 50 = 0 THEN 'FAILED_PERMANENT' END");
        changed.put("status_reason", "CASE WHEN n % 50 = 0 THEN 'invalid_address' END");
        return new RowCopier(jdbc, "delivery", "accepted_at IS NOT NULL AND " + model, changed);
    }

    public void fill() {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        var days =
                today.minusDays(DAYS).datesUntil(today).map(Partitions.Day::new).toList();
        days.forEach(day -> HistoryFiller.createPartitions(jdbc, day));
        days.parallelStream().forEach(day -> fill(Ids.timeOf(day.firstId())));
        jdbc.sql("""
                        INSERT INTO count_delta (hour, tenant, type, channel, provider, state, reach, count)
                        SELECT date_bin('1 hour', created, '2000-01-01Z'), tenant, type, channel, account,
                               coalesce(state, 'PROVIDER_ACCEPTED'), 'TAKEN', count(*)
                        FROM (SELECT *, CASE WHEN campaign THEN 'campaign' ELSE 'code' END AS type,
                                     to_timestamp(('x' || left(replace(id::text, '-', ''), 12))::bit(48)::bigint / 1e3) AS created
                              FROM delivery WHERE id < ?) AS copies
                        GROUP BY 1, 2, 3, 4, 5, 6
                        """).param(new Partitions.Day(today).firstId()).update();
        jdbc.sql("VACUUM (ANALYZE)").update();
    }

    private void fill(Instant morning) {
        long singles = perDay / 10;
        Instant noon = morning.plus(HALF_DAY);
        codeRequests.copy(morning, HALF_DAY, singles);
        codes.copy(morning, HALF_DAY, singles);
        addRanges(morning, singles, 1, ID);
        campaignRequests.copy(noon, HALF_DAY, 1);
        offers.copy(noon, HALF_DAY, perDay - singles);
        addRanges(noon, perDay - singles, RANGE, RowCopier.idOf("0"));
        parcels.copy(morning, HALF_DAY, singles);
        shipments.copy(morning, HALF_DAY, singles);
        listings.copy(morning, HALF_DAY, singles);
    }

    private void addRanges(Instant from, long count, int length, String notification) {
        String insert = """
                INSERT INTO delivery_range (tenant, channels, type, traffic_class, notification_id, first_id, last_id)
                SELECT '%s', 'sms', %s, %s, %s, %s FROM generate_series(0, :count - 1, :length) AS n
                """.formatted(
                        BenchHome.TENANT,
                        length == 1 ? "'code', 'transactional'" : "'campaign', 'bulk'",
                        notification,
                        ID,
                        RowCopier.idOf("least(n + :length, :count) - 1", length));
        RowCopier.over(jdbc.sql(insert), from, HALF_DAY, count)
                .param("length", length)
                .update();
    }
}
