package dev.barid.shipment.intake;

import dev.barid.account.Account;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.recipient.IdentityHasher;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.EncryptedRecipient;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.ShipmentRecipient;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Stores shipments from requests and files, and queues their parcels for registration in the same commit. */
@Component
public class ShipmentWriter {
    public static final Fault TOO_MANY_ORDERS = new Fault(
            "tracking_number", "is already that of " + ParcelMatcher.MAX_ORDERS + " orders, the most for one parcel");

    /** A race is lost only when another request commits, so only many overlapping requests can reach this limit. */
    private static final int MAX_RACES = 10;

    private final TrackingAccounts trackingAccounts;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final IdentityHasher hasher;
    private final ClusterMetrics clusterMetrics;
    private final Database database;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    ShipmentWriter(
            TrackingAccounts trackingAccounts,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            IdentityHasher hasher,
            ClusterMetrics clusterMetrics,
            Database database,
            FieldEncryptor encryptor,
            Clock clock) {
        this.trackingAccounts = trackingAccounts;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.hasher = hasher;
        this.clusterMetrics = clusterMetrics;
        this.database = database;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    /** @throws Problem if no account serves the tenant */
    public SubmissionReader readerFor(Tenant tenant) {
        return new SubmissionReader(
                tenant,
                trackingAccounts.trackerOf(trackingAccounts.serving(tenant)).rules());
    }

    /** Returns the ids in order. A repeat gets the stored id, and empty means {@link #TOO_MANY_ORDERS}. */
    public List<Optional<UUID>> write(
            Pool pool, Tenant tenant, TrafficClass trafficClass, List<Submission> submissions) {
        return withNumbersLocked(
                pool,
                tenant,
                trafficClass,
                submissions.stream().map(Submission::number).toList(),
                matcher -> submissions.stream()
                        .map(submission -> write(matcher, tenant, trafficClass, submission))
                        .toList());
    }

    private Optional<UUID> write(
            ParcelMatcher matcher, Tenant tenant, TrafficClass trafficClass, Submission submission) {
        var sent = new Shipment(Ids.at(clock.instant()), tenant.name(), trafficClass);
        sent.amend(submission.orderId(), encrypt(sent, submission.recipient()));
        sent.promise(submission.promisedBy());
        Shipment stored = matcher.findDuplicateOf(sent, submission).orElse(null);
        if (stored != null) {
            stored.fillGaps(trafficClass, submission.orderId(), encrypt(stored, submission.recipient()));
            if (stored.promisedBy() == null) {
                stored.promise(submission.promisedBy());
            }
            matcher.resubmit(stored, submission);
            return Optional.of(stored.id());
        }
        if (!matcher.hasRoomFor(tenant.name(), submission.number())) {
            return Optional.empty();
        }
        matcher.add(sent, submission);
        return Optional.of(sent.id());
    }

    /** Runs {@code work} with the parcels of these numbers locked, and again if another request created one first. */
    <T> T withNumbersLocked(
            Pool pool,
            Tenant tenant,
            TrafficClass trafficClass,
            List<String> numbers,
            Function<ParcelMatcher, T> work) {
        Account account = trackingAccounts.serving(tenant);
        var arrived = new Series(
                Metric.ARRIVED, account.name(), Parcel.laneOf(trafficClass).toString(), "");
        for (int race = 0; race < MAX_RACES; race++) {
            try {
                return database.inTransaction(pool, () -> {
                    var matcher =
                            new ParcelMatcher(parcels.lockNumbers(numbers), trackingAccounts, account, clock.instant());
                    T result = work.apply(matcher);
                    unitOfWork.save(matcher.changed());
                    Database.afterCommit(() -> clusterMetrics.count(arrived, matcher.arrivals()));
                    return result;
                });
            } catch (DuplicateKeyException lost) {
                LoggerFactory.getLogger(ShipmentWriter.class).debug("Another request made the same parcel first");
            }
        }
        throw Problem.unavailable("Other requests are adding the same numbers.");
    }

    @Nullable
    EncryptedRecipient encrypt(Shipment shipment, @Nullable ShipmentRecipient recipient) {
        return recipient == null
                ? null
                : new EncryptedRecipient(
                        recipient.contact().userId(),
                        recipient.contact().addresses().stream()
                                .map(hasher::ofAddress)
                                .toList(),
                        encryptor.encrypt(shipment.id(), recipient));
    }
}
