package dev.barid.shipment.store;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.tracking.CarrierTitles;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Transit;
import dev.barid.shipment.model.VisibleParcel;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts parcels by their transit time as they are delivered, so that a carrier's percentiles need no scan of parcels. */
@Component
public class TransitTimeStore {
    public static final int DEFAULT_WEEKS = 4;
    public static final int MAX_WEEKS = 26;

    /** The tenant under which all tenants' parcels are counted, a shared one once. */
    public static final String ALL_TENANTS = "";

    /** Half, nine tenths and 99 in 100 of a carrier's delivered parcels took up to these hours. */
    public record CarrierTimes(
            String carrier,
            @Nullable String carrierName,
            long delivered,
            int medianHours,
            int p90Hours,
            int p99Hours) {}

    /** @param since the first day of the deliveries that are counted */
    public record TransitTimes(LocalDate since, List<CarrierTimes> data) {}

    private record Count(LocalDate week, String tenant, String carrier, int hours) {}

    private final JdbcClient jdbc;
    private final Clock clock;

    TransitTimeStore(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Transactions share these rows, so each writes them last and in one order. */
    public void count(Collection<Parcel> parcels) {
        LocalDate oldest = weeksAgo(MAX_WEEKS);
        List<Count> counts = parcels.stream()
                .flatMap(parcel -> parcel.uncountedTransit().stream().flatMap(transit -> countsOf(parcel, transit)))
                .filter(count -> !count.week.isBefore(oldest))
                .toList();
        if (!counts.isEmpty()) {
            jdbc.sql("""
                            INSERT INTO transit_count (week, tenant, carrier, hours, count)
                            SELECT *, count(*) FROM unnest(:weeks::date[], :tenants::text[], :carriers::text[], :hours::int[]) AS given (w, t, c, h)
                            GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
                            ON CONFLICT (week, tenant, carrier, hours) DO UPDATE SET count = transit_count.count + excluded.count
                            """)
                    .params(SqlArrays.of(counts)
                            .add("weeks", Count::week)
                            .add("tenants", Count::tenant)
                            .add("carriers", Count::carrier)
                            .add("hours", Count::hours))
                    .update();
        }
    }

    /** A tenant that may not see the parcel's carrier does not get it counted. */
    private static Stream<Count> countsOf(Parcel parcel, Transit transit) {
        return parcel.shipments().stream()
                .flatMap(shipment -> Stream.ofNullable(new VisibleParcel(parcel, shipment).carrierName())
                        .flatMap(carrier -> Stream.of(shipment.tenant(), ALL_TENANTS)
                                .map(tenant ->
                                        new Count(weekOf(transit.deliveredAt()), tenant, carrier, transit.hours()))))
                .distinct();
    }

    /** Of this week and so many before it. The carrier with the most parcels comes first. */
    public TransitTimes of(String tenant, int weeks) {
        LocalDate since = weeksAgo(weeks);
        return new TransitTimes(
                since,
                jdbc.sql("""
                                SELECT carrier, total::bigint, min(hours) FILTER (WHERE so_far >= 0.5 * total) AS median,
                                       min(hours) FILTER (WHERE so_far >= 0.9 * total) AS p90, min(hours) FILTER (WHERE so_far >= 0.99 * total) AS p99
                                FROM (SELECT carrier, hours, sum(sum(count)) OVER (PARTITION BY carrier ORDER BY hours) AS so_far,
                                             sum(sum(count)) OVER (PARTITION BY carrier) AS total
                                      FROM generate_series(0, :weeks) AS later, LATERAL (
                                          SELECT * FROM transit_count WHERE week = :since::date + 7 * later AND tenant = :tenant OFFSET 0) AS counts
                                      GROUP BY carrier, hours) AS sums
                                GROUP BY carrier, sums.total ORDER BY sums.total DESC, carrier
                                """)
                        .param("weeks", weeks)
                        .param("since", since)
                        .param("tenant", tenant)
                        .query(Row.mapper(row -> new CarrierTimes(
                                row.text("carrier"),
                                CarrierTitles.of(row.text("carrier")),
                                row.bigint("total"),
                                row.integer("median"),
                                row.integer("p90"),
                                row.integer("p99"))))
                        .list());
    }

    /** Leaves a week more than can be read or written, so that it shares no row with a count. */
    public void removeOld() {
        jdbc.sql("DELETE FROM transit_count WHERE week < ?")
                .param(weeksAgo(MAX_WEEKS + 1))
                .update();
    }

    private LocalDate weeksAgo(int weeks) {
        return weekOf(clock.instant()).minusWeeks(weeks);
    }

    private static LocalDate weekOf(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).with(DayOfWeek.MONDAY);
    }
}
