package dev.barid.shipment.intake;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentStore;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Stops, restarts and corrects a tenant's shipments. */
@Component
public class ShipmentControl {

    private final ShipmentWriter shipmentWriter;
    private final ShipmentStore shipments;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final Database database;
    private final Clock clock;

    ShipmentControl(
            ShipmentWriter shipmentWriter,
            ShipmentStore shipments,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            Database database,
            Clock clock) {
        this.shipmentWriter = shipmentWriter;
        this.shipments = shipments;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.database = database;
        this.clock = clock;
    }

    public void stop(Tenant tenant, UUID id) {
        change(tenant, id, (parcel, shipment) -> parcel.stop(shipment, clock.instant()));
    }

    public void restart(Tenant tenant, UUID id) {
        change(tenant, id, (parcel, shipment) -> {
            if (parcel.isSuperseded()) {
                throw new Problem(
                        Problem.Code.WRONG_STATE,
                        "This shipment is finished, and its number has gone to a later parcel.");
            }
            parcel.restart(shipment, clock.instant());
        });
    }

    private void change(Tenant tenant, UUID id, BiConsumer<Parcel, Shipment> change) {
        database.runInTransaction(Pool.INTAKE, () -> {
            List<Parcel> locked = parcels.lock(List.of(refOf(tenant, id).parcel()));
            Parcel parcel = locked.stream()
                    .filter(one -> one.findShipment(id).isPresent())
                    .findFirst()
                    .orElseThrow(ShipmentControl::concurrentCorrection);
            change.accept(parcel, parcel.findShipment(id).orElseThrow());
            unitOfWork.save(locked);
        });
    }

    /** Replaces the given fields, and retries a refused shipment. A null carrier lets the provider detect it. */
    public void correct(Tenant tenant, UUID id, JsonNode body) {
        correct(tenant, id, body, any -> true);
    }

    /** Corrects a shipment from a console form, unless it has changed since the version that the form showed. */
    public void correctAsShown(Tenant tenant, UUID id, Optional<String> version, JsonNode body) {
        correct(
                tenant,
                id,
                body,
                shipment -> shipment.registration() == Registration.NEEDS_CORRECTION
                        && version.map(Integer.toString(shipment.version())::equals)
                                .orElse(true));
    }

    private void correct(Tenant tenant, UUID id, JsonNode body, Predicate<Shipment> expected) {
        ShipmentStore.Ref ref = database.using(Pool.INTAKE, () -> refOf(tenant, id));
        SubmissionReader reader = shipmentWriter.readerFor(tenant);
        Submission given = Problem.readOrThrow(body, fields -> reader.ofCorrection(fields, ref.number()));
        shipmentWriter.withNumbersLocked(
                Pool.INTAKE, tenant, TrafficClass.LIVE, List.of(ref.number(), given.number()), matcher -> {
                    ParcelMatcher.Match found =
                            matcher.find(id, ref.number()).orElseThrow(ShipmentControl::concurrentCorrection);
                    Parcel parcel = found.parcel();
                    Shipment shipment = found.shipment();
                    if (!expected.test(shipment)) {
                        throw new Problem(
                                Problem.Code.WRONG_STATE,
                                "The shipment has changed since this page was shown, and was left as it is. Reload the page.");
                    }
                    shipment.amend(given.orderId(), shipmentWriter.encrypt(shipment, given.recipient()));
                    var corrected = new Submission(
                            given.number(),
                            body.has("carrier") ? given.carrier() : matcher.requestedCarrierOf(parcel),
                            null,
                            null,
                            given.destination().withDefaults(parcel.destinationOf(shipment)));
                    matcher.correct(parcel, shipment, corrected);
                    return shipment.id();
                });
    }

    private ShipmentStore.Ref refOf(Tenant tenant, UUID id) {
        return shipments.find(tenant.name(), id).orElseThrow(() -> Problem.notFound("shipment"));
    }

    private static Problem concurrentCorrection() {
        return Problem.tryLater(
                Problem.Code.UNAVAILABLE, "Another request is correcting this shipment.", Duration.ofSeconds(1));
    }
}
