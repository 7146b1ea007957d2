package dev.barid.shipment.intake;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.store.CorrectionStore;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentStore;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Stops, restarts and corrects a tenant's shipments. */
@Component
public class ShipmentControl {
    private final ShipmentWriter shipmentWriter;
    private final ShipmentStore shipments;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final CorrectionStore corrections;
    private final Database database;
    private final Clock clock;

    ShipmentControl(
            ShipmentWriter shipmentWriter,
            ShipmentStore shipments,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            CorrectionStore corrections,
            Database database,
            Clock clock) {
        this.shipmentWriter = shipmentWriter;
        this.shipments = shipments;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.corrections = corrections;
        this.database = database;
        this.clock = clock;
    }

    public void stop(Tenant tenant, UUID id) {
        change(tenant, id, shipment -> shipment.parcel().stop(shipment, clock.instant()));
    }

    public void restart(Tenant tenant, UUID id) {
        change(tenant, id, shipment -> {
            if (shipment.parcel().isSuperseded()) {
                throw Problem.wrongState("This shipment is finished, and its number has gone to a later parcel.");
            }
            shipment.parcel().restart(shipment, clock.instant());
        });
    }

    private void change(Tenant tenant, UUID id, Consumer<Shipment> change) {
        database.runInTransaction(Pool.INTAKE, () -> {
            if (shipments.numberOf(tenant.name(), id).isEmpty()) {
                throw Problem.notFound("shipment");
            }
            Shipment shipment = parcels.lockShipments(List.of(id)).stream()
                    .findFirst()
                    .orElseThrow(ShipmentControl::concurrentCorrection);
            change.accept(shipment);
            unitOfWork.save(List.of(shipment.parcel()));
        });
    }

    /** Replaces the given fields, and retries a refused shipment. A null carrier lets the provider detect it. */
    public void correct(Tenant tenant, UUID id, JsonNode body) {
        correct(tenant, id, body, any -> true);
    }

    /** Corrects a shipment from a console form, unless it has changed since the version that the form showed. */
    public void correctAsShown(Tenant tenant, UUID id, Optional<String> version, JsonNode body) {
        Predicate<Shipment> asShown = shipment -> shipment.registration() == Registration.NEEDS_CORRECTION
                && (version.isEmpty() || version.get().equals(Integer.toString(shipment.version())));
        correct(tenant, id, body, asShown);
    }

    private void correct(Tenant tenant, UUID id, JsonNode body, Predicate<Shipment> expected) {
        String number = database.using(Pool.INTAKE, () -> shipments.numberOf(tenant.name(), id))
                .orElseThrow(() -> Problem.notFound("shipment"));
        SubmissionReader reader = shipmentWriter.readerFor(tenant);
        Submission given = Problem.readOrThrow(body, fields -> reader.ofCorrection(fields, number));
        List<String> numbers = List.of(number, given.number());
        shipmentWriter.withNumbersLocked(Pool.INTAKE, tenant, TrafficClass.LIVE, numbers, matcher -> {
            Shipment shipment = matcher.find(id, number).orElseThrow(ShipmentControl::concurrentCorrection);
            if (!expected.test(shipment)) {
                throw Problem.wrongState(
                        "The shipment has changed since this page was shown, and was left as it is. Reload the page.");
            }
            String carrier = body.has("carrier") ? given.carrier() : matcher.requestedCarrierOf(shipment.parcel());
            record(shipment, given, body, carrier);
            shipment.amend(given.orderId(), shipmentWriter.encrypt(shipment, given.recipient()));
            if (body.has("promised_by")) {
                shipment.promise(given.promisedBy());
            }
            Destination destination =
                    given.destination().withDefaults(shipment.parcel().destinationOf(shipment));
            matcher.correct(shipment, new Submission(given.number(), carrier, null, null, destination, null));
            return shipment.id();
        });
    }

    /** A form sends the number and the carrier even if they are as they were. */
    private void record(Shipment shipment, Submission given, JsonNode body, @Nullable String carrier) {
        Parcel parcel = shipment.parcel();
        boolean sameNumber = given.number().equals(parcel.number());
        boolean sameCarrier = carrier == null ? parcel.requestedCarrier() == null : parcel.hasCarrier(carrier);
        List<String> fields = body.propertyNames().stream()
                .filter(name ->
                        !(sameNumber && name.equals("tracking_number")) && !(sameCarrier && name.equals("carrier")))
                .toList();
        if (!fields.isEmpty() || parcel.isParked()) {
            corrections.add(
                    shipment.id(),
                    new CorrectionStore.Correction(clock.instant(), fields, sameNumber ? null : parcel.number()));
        }
    }

    private static Problem concurrentCorrection() {
        return Problem.unavailable("Another request is correcting this shipment.");
    }
}
