package dev.barid.shipment.intake;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Lane;
import dev.barid.platform.Ids;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Series;
import dev.barid.provider.Account;
import dev.barid.provider.tracking.Tracker;
import dev.barid.recipient.Subjects;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Recipient;
import dev.barid.shipment.SealedRecipient;
import dev.barid.shipment.Shipment;
import dev.barid.shipment.Trackers;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Commits shipments together with the need to register them. */
@Component
public class Enrolment {

    public static final Fault TOO_MANY_ORDERS = new Fault(
            "tracking_number", "is already that of " + Namesakes.MOST_ORDERS + " orders, the most for one parcel");

    /** Each lost race is another request's progress, so only a crowd of overlapping sets can use these up. */
    private static final int MOST_RACES = 10;

    private final Trackers trackers;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final Subjects subjects;
    private final Meters meters;
    private final Database database;
    private final Vault vault;
    private final Clock clock;

    Enrolment(
            Trackers trackers,
            ParcelStore parcels,
            ParcelLedger ledger,
            Subjects subjects,
            Meters meters,
            Database database,
            Vault vault,
            Clock clock) {
        this.trackers = trackers;
        this.parcels = parcels;
        this.ledger = ledger;
        this.subjects = subjects;
        this.meters = meters;
        this.database = database;
        this.vault = vault;
        this.clock = clock;
    }

    /** @throws Problem if no account serves the tenant */
    public SubmissionReader readerFor(Tenant tenant) {
        return new SubmissionReader(
                tenant, trackers.of(trackers.serving(tenant)).rules());
    }

    /** Returns their ids, in the same order. One that was sent before gets its first id, and one of {@link #TOO_MANY_ORDERS} none. */
    public List<Optional<UUID>> enrol(
            Pool pool, Tenant tenant, TrafficClass trafficClass, List<Submission> submissions) {
        return among(
                pool,
                tenant,
                trafficClass,
                submissions.stream().map(Submission::number).toList(),
                namesakes -> submissions.stream()
                        .map(submission -> enrol(namesakes, tenant, trafficClass, submission))
                        .toList());
    }

    private Optional<UUID> enrol(Namesakes namesakes, Tenant tenant, TrafficClass trafficClass, Submission submission) {
        var sent = new Shipment(Ids.at(clock.instant()), tenant.name(), trafficClass);
        sent.amend(submission.orderId(), seal(sent, submission.recipient()));
        Optional<Namesakes.Following> repeated = namesakes.repeatedBy(sent, submission);
        if (repeated.isPresent()) {
            Shipment stored = repeated.get().shipment();
            stored.complete(trafficClass, submission.orderId(), seal(stored, submission.recipient()));
            namesakes.again(repeated.get().parcel(), stored, submission);
            return Optional.of(stored.id());
        }
        if (!namesakes.hasRoomFor(tenant.name(), submission.number())) {
            return Optional.empty();
        }
        namesakes.add(sent, submission);
        return Optional.of(sent.id());
    }

    /** Runs {@code work} with those numbers locked, and again if another request was first to make one of them. */
    <T> T among(
            Pool pool, Tenant tenant, TrafficClass trafficClass, List<String> numbers, Function<Namesakes, T> work) {
        Account account = trackers.serving(tenant);
        for (int race = 0; race < MOST_RACES; race++) {
            try {
                return database.inTransaction(pool, () -> {
                    var namesakes = new Namesakes(parcels.lockNumbers(numbers), trackers, account, clock.instant());
                    T result = work.apply(namesakes);
                    ledger.save(namesakes.touched());
                    var arrived = new Series(
                            Measure.ARRIVED, account.name(), new Lane(Tracker.WORK, trafficClass).toString(), "");
                    Database.afterCommit(() -> meters.count(arrived, namesakes.arrivals()));
                    return result;
                });
            } catch (DuplicateKeyException lost) {
                LoggerFactory.getLogger(Enrolment.class).debug("Another request made the same parcel first");
            }
        }
        throw Problem.tryLater(
                Problem.Code.UNAVAILABLE, "Other requests are adding the same numbers.", Duration.ofSeconds(1));
    }

    @Nullable
    SealedRecipient seal(Shipment shipment, @Nullable Recipient recipient) {
        return recipient == null
                ? null
                : new SealedRecipient(
                        recipient.contact().userId(),
                        recipient.contact().addresses().stream()
                                .map(subjects::ofAddress)
                                .toList(),
                        vault.seal(shipment.id(), recipient));
    }
}
