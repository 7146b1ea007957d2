package dev.barid.shipment.intake;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Registration;
import dev.barid.shipment.Shipment;
import dev.barid.shipment.ShipmentStore;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** What a tenant can do to a shipment that it has sent. */
@Component
public class ShipmentSteering {

    private final Enrolment enrolment;
    private final ShipmentStore shipments;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final Database database;
    private final Clock clock;

    ShipmentSteering(
            Enrolment enrolment,
            ShipmentStore shipments,
            ParcelStore parcels,
            ParcelLedger ledger,
            Database database,
            Clock clock) {
        this.enrolment = enrolment;
        this.shipments = shipments;
        this.parcels = parcels;
        this.ledger = ledger;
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
            List<Parcel> locked = parcels.lock(List.of(placeOf(tenant, id).parcel()));
            Parcel parcel = locked.stream()
                    .filter(one -> one.follower(id).isPresent())
                    .findFirst()
                    .orElseThrow(ShipmentSteering::overtaken);
            change.accept(parcel, parcel.follower(id).orElseThrow());
            ledger.save(locked);
        });
    }

    /** Replaces the fields that are given, where a null carrier has it detected. One that was refused is tried again. */
    public void correct(Tenant tenant, UUID id, JsonNode body) {
        correct(tenant, id, body, any -> true);
    }

    /**
     * For a form that showed a shipment which needed correction.
     *
     * @param version as it was shown
     * @throws Problem if the shipment has changed since
     */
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
        ShipmentStore.Place place = database.using(Pool.INTAKE, () -> placeOf(tenant, id));
        SubmissionReader reader = enrolment.readerFor(tenant);
        Submission given = Problem.unlessValid(body, fields -> reader.ofCorrection(fields, place.number()));
        enrolment.among(Pool.INTAKE, tenant, TrafficClass.LIVE, List.of(place.number(), given.number()), namesakes -> {
            Namesakes.Following found = namesakes.find(id, place.number()).orElseThrow(ShipmentSteering::overtaken);
            Parcel parcel = found.parcel();
            Shipment shipment = found.shipment();
            if (!expected.test(shipment)) {
                throw new Problem(
                        Problem.Code.WRONG_STATE,
                        "The shipment has changed since this page was shown, and was left as it is. Reload the page.");
            }
            shipment.amend(given.orderId(), enrolment.seal(shipment, given.recipient()));
            var corrected = new Submission(
                    given.number(),
                    body.has("carrier") ? given.carrier() : namesakes.askedCarrierOf(parcel),
                    null,
                    null,
                    given.destination().over(parcel.destinationOf(shipment)));
            namesakes.correct(parcel, shipment, corrected);
            return shipment.id();
        });
    }

    private ShipmentStore.Place placeOf(Tenant tenant, UUID id) {
        return shipments.find(tenant.name(), id).orElseThrow(() -> Problem.notFound("shipment"));
    }

    private static Problem overtaken() {
        return Problem.tryLater(
                Problem.Code.UNAVAILABLE, "Another request is correcting this shipment.", Duration.ofSeconds(1));
    }
}
