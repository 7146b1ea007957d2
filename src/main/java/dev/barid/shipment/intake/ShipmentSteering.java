package dev.barid.shipment.intake;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Shipment;
import dev.barid.shipment.ShipmentStore;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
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
        change(tenant, id, (parcel, shipment) -> parcel.restart(shipment, clock.instant()));
    }

    private void change(Tenant tenant, UUID id, BiConsumer<Parcel, Shipment> change) {
        database.runInTransaction(Pool.INTAKE, () -> {
            List<Parcel> locked = parcels.lock(List.of(placeOf(tenant, id).parcel()));
            Parcel parcel = locked.stream()
                    .filter(one -> one.isFollowedBy(id))
                    .findFirst()
                    .orElseThrow(ShipmentSteering::overtaken);
            change.accept(parcel, parcel.followerOf(tenant.name()).orElseThrow());
            ledger.save(locked);
        });
    }

    /** Replaces the fields that are given, where a null carrier has it detected. One that was refused is tried again. */
    public void correct(Tenant tenant, UUID id, JsonNode body) {
        ShipmentStore.Place place = database.using(Pool.INTAKE, () -> placeOf(tenant, id));
        SubmissionReader reader = enrolment.readerFor(tenant);
        Submission given = Problem.unlessValid(body, fields -> reader.ofCorrection(fields, place.number()));
        enrolment.among(Pool.INTAKE, tenant, TrafficClass.LIVE, List.of(place.number(), given.number()), namesakes -> {
            Parcel parcel = namesakes.followedAs(id, place.number()).orElseThrow(ShipmentSteering::overtaken);
            Shipment shipment = parcel.followerOf(tenant.name()).orElseThrow();
            shipment.amend(given.orderId(), enrolment.seal(shipment, given.recipient()));
            var corrected = new Submission(
                    given.number(),
                    body.has("carrier") ? given.carrier() : namesakes.askedCarrierOf(parcel),
                    null,
                    null,
                    given.destination().over(parcel.destination()));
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
