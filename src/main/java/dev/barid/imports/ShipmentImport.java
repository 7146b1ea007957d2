package dev.barid.imports;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Params;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.platform.table.Column;
import dev.barid.platform.table.Layout;
import dev.barid.platform.table.Line;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.RecentErasures;
import dev.barid.shipment.intake.Enrolment;
import dev.barid.shipment.intake.Submission;
import dev.barid.shipment.intake.SubmissionReader;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads a file of shipments. */
@Component
public class ShipmentImport {

    private static final Column NUMBER = Column.of(
            "tracking_number",
            "tracking",
            "tracking no",
            "tracking nr",
            "tracking num",
            "tracking code",
            "tracking id",
            "awb",
            "waybill",
            "waybill number",
            "consignment number",
            "parcel number");

    private static final List<Column> OTHERS = List.of(
            Column.of(
                    "carrier",
                    "courier",
                    "carrier code",
                    "carrier name",
                    "shipping carrier",
                    "tracking company",
                    "slug"),
            Column.of("order_id", "order", "order number", "order no", "order nr", "order ref", "order reference"),
            Column.of(
                    "destination_postal_code",
                    "postal code",
                    "postcode",
                    "zip",
                    "zip code",
                    "shipping zip",
                    "shipping postcode"),
            Column.of("destination_country", "country", "country code", "shipping country"),
            Headings.TIME_ZONE,
            Headings.LOCALE);

    private static final Pattern LIKE_A_NUMBER =
            Pattern.compile("(?=(\\D*\\d){6})['=\"]{0,2}[A-Za-z0-9][A-Za-z0-9 .,+-]{6,59}\"?");

    private static final Layout LAYOUT = new Layout(
            Stream.concat(Stream.of(NUMBER), Headings.IDENTIFYING.stream()).toList(),
            OTHERS,
            value -> Optional.of(NUMBER.key())
                    .filter(any ->
                            value.length() < 100 && LIKE_A_NUMBER.matcher(value).matches()));

    private final Enrolment enrolment;
    private final Catalog catalog;
    private final RecentErasures erasures;
    private final Clock clock;

    ShipmentImport(Enrolment enrolment, Catalog catalog, RecentErasures erasures, Clock clock) {
        this.erasures = erasures;
        this.clock = clock;
        this.enrolment = enrolment;
        this.catalog = catalog;
    }

    /** Applying it twice changes nothing more, so one that was cut off is simply read again. */
    public void read(Tenant tenant, TrafficClass trafficClass, Source source, Runnable beforeWriting, Report report)
            throws IOException {
        Instant begun = clock.instant();
        SubmissionReader reader = enrolment.readerFor(tenant);
        // Once through first, so that a file which is refused as a whole changes nothing.
        var optOuts = new ShipmentOptOuts(tenant, catalog);
        checkColumns(source, optOuts);
        beforeWriting.run();
        Set<String> params = paramsOf(tenant);
        source.forEachSet(LAYOUT, lines -> {
            Predicate<Contact> erased = erasures.from(begun, tenant.name());
            var sound = new ArrayList<Submission>();
            var faultsOfLines = new ArrayList<List<Fault>>();
            for (Line line : lines) {
                optOuts.applyTo(line, report);
                var faults = new ArrayList<Fault>();
                Submission submission = reader.ofRow(line.read(faults), paramsIn(line, params));
                if (submission.recipient() != null
                        && erased.test(submission.recipient().contact())) {
                    faults.add(Report.ERASED_MEANWHILE);
                }
                faultsOfLines.add(faults);
                if (faults.isEmpty()) {
                    sound.add(submission);
                }
            }
            Iterator<Optional<UUID>> ids = enrolment
                    .enrol(Pool.BACKGROUND, tenant, trafficClass, sound)
                    .iterator();
            for (int index = 0; index < lines.size(); index++) {
                List<Fault> faults = faultsOfLines.get(index);
                report.judge(
                        lines.get(index),
                        faults.isEmpty() && ids.next().isEmpty() ? List.of(Enrolment.TOO_MANY_ORDERS) : faults);
            }
        });
    }

    private static void checkColumns(Source source, ShipmentOptOuts optOuts) throws IOException {
        var hasNumber = new HashSet<Boolean>();
        source.forEachSet(
                LAYOUT,
                lines -> lines.forEach(line -> {
                    hasNumber.add(line.cells().has(NUMBER.key()));
                    optOuts.check(line);
                }));
        if (hasNumber.equals(Set.of(false))) {
            throw new Problem(
                    Problem.Code.UNREADABLE,
                    "No column holds the tracking numbers. Call it one of: " + NUMBER.key() + ", "
                            + String.join(", ", NUMBER.headings()) + ".");
        }
    }

    /** A warehouse's export holds much about people that the hub has no business keeping. */
    private Set<String> paramsOf(Tenant tenant) {
        return tenant.shipments().notifications().values().stream()
                .flatMap(type -> catalog.type(type).stream())
                .flatMap(type -> type.params().byName().keySet().stream())
                .map(Column::plain)
                .collect(toSet());
    }

    private static Params paramsIn(Line line, Set<String> wanted) {
        return new Params(line.cells().properties().stream()
                .filter(cell ->
                        wanted.contains(cell.getKey()) && !cell.getValue().isNull())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
