package dev.barid.ingress.file.shipment;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.Params;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RecipientColumns;
import dev.barid.ingress.file.consent.ConsentAnswerReader;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.ErasureFilter;
import dev.barid.shipment.intake.ShipmentWriter;
import dev.barid.shipment.intake.Submission;
import dev.barid.shipment.intake.SubmissionReader;
import dev.barid.tabular.DateParser;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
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

@Component
public class ShipmentImporter {
    private static final Column NUMBER = Column.of(
            "tracking_number",
            "tracking, tracking no, tracking nr, tracking num, tracking code, tracking id, awb, waybill, "
                    + "waybill number, consignment number, parcel number");

    private static final List<Column> OTHERS = List.of(
            Column.of("carrier", "courier, carrier code, carrier name, shipping carrier, tracking company, slug"),
            Column.of("order_id", "order, order number, order no, order nr, order ref, order reference"),
            RecipientColumns.TIME_ZONE,
            RecipientColumns.LOCALE);

    private static final Pattern LIKE_A_NUMBER =
            Pattern.compile("(?=(\\D*\\d){6})['=\"]{0,2}[A-Za-z0-9][A-Za-z0-9 .,+-]{6,59}\"?");

    private static final TableLayout LAYOUT = new TableLayout(
            Stream.concat(Stream.of(NUMBER), RecipientColumns.IDENTIFYING.stream())
                    .toList(),
            Stream.concat(OTHERS.stream(), DetailColumns.all()).toList(),
            value -> Optional.of(NUMBER.key())
                    .filter(any ->
                            value.length() < 100 && LIKE_A_NUMBER.matcher(value).matches()));

    private final ShipmentWriter shipmentWriter;
    private final Catalog catalog;
    private final ErasureFilter erasures;
    private final Clock clock;

    ShipmentImporter(ShipmentWriter shipmentWriter, Catalog catalog, ErasureFilter erasures, Clock clock) {
        this.erasures = erasures;
        this.clock = clock;
        this.shipmentWriter = shipmentWriter;
        this.catalog = catalog;
    }

    /** Importing is idempotent, so an import that was interrupted is simply run again. */
    public void read(
            Tenant tenant, TrafficClass trafficClass, ImportSource source, Runnable beforeWriting, ImportReport report)
            throws IOException {
        Instant startedAt = clock.instant();
        SubmissionReader reader = shipmentWriter.readerFor(tenant);
        List<NotificationType> types = tenant.shipments().notifications().values().stream()
                .flatMap(type -> catalog.type(type).stream())
                .toList();
        var optOuts = new ShipmentOptOuts(ConsentAnswerReader.of(tenant, catalog), types);
        var details = new DetailColumns(new DateParser(tenant.timeZone()));
        // A first pass only checks, so that a file which is refused as a whole changes nothing.
        checkColumns(source, optOuts, details);
        beforeWriting.run();
        // Only columns that fill a parameter are kept, as a warehouse's export holds much other personal data.
        Set<String> params = RecipientColumns.paramKeysOf(types.stream());
        source.forEachBatch(LAYOUT, rows -> {
            Predicate<Contact> erased = erasures.erasedSince(startedAt, tenant.name());
            var valid = new ArrayList<Submission>();
            var faultsOfRows = new ArrayList<List<Fault>>();
            for (TableRow row : rows) {
                optOuts.applyTo(row, report);
                Params rowParams = paramsIn(row, params);
                details.normalize(row, report);
                var faults = new ArrayList<Fault>();
                Submission submission = reader.ofRow(row.read(faults), rowParams);
                if (submission.recipient() != null
                        && erased.test(submission.recipient().contact())) {
                    faults.add(ImportReport.ERASED_MEANWHILE);
                }
                faultsOfRows.add(faults);
                if (faults.isEmpty()) {
                    valid.add(submission);
                }
            }
            Iterator<Optional<UUID>> ids = shipmentWriter
                    .write(Pool.BACKGROUND, tenant, trafficClass, valid)
                    .iterator();
            for (int index = 0; index < rows.size(); index++) {
                List<Fault> faults = faultsOfRows.get(index);
                report.acceptOrReject(
                        rows.get(index),
                        faults.isEmpty() && ids.next().isEmpty() ? List.of(ShipmentWriter.TOO_MANY_ORDERS) : faults);
            }
        });
    }

    private static void checkColumns(ImportSource source, ShipmentOptOuts optOuts, DetailColumns details)
            throws IOException {
        var rowsHaveNumber = new HashSet<Boolean>();
        source.forEachRow(LAYOUT, row -> {
            rowsHaveNumber.add(row.cells().has(NUMBER.key()));
            optOuts.optOutsOf(row, reportedLater -> {});
            details.learnFrom(row);
        });
        if (rowsHaveNumber.equals(Set.of(false))) {
            throw Problem.unreadable("No column holds the tracking numbers. Call it one of: " + NUMBER.key() + ", "
                    + String.join(", ", NUMBER.headings()) + ".");
        }
    }

    private static Params paramsIn(TableRow row, Set<String> wanted) {
        return new Params(row.cells().properties().stream()
                .map(cell -> Map.entry(DetailColumns.paramKeyOf(cell.getKey()), cell.getValue()))
                .filter(cell ->
                        wanted.contains(cell.getKey()) && !cell.getValue().isNull())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (first, same) -> first)));
    }
}
