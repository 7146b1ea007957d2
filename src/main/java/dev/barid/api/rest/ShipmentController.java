package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.shipment.intake.ShipmentControl;
import dev.barid.shipment.intake.ShipmentIntake;
import dev.barid.shipment.intake.TrackingNumbers;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.store.ShipmentStore;
import dev.barid.shipment.view.ShipmentReader;
import java.util.EnumSet;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** The calls under {@code /v1/shipments}. */
@Component
public class ShipmentController {

    private record Listing(ShipmentStore.Filter filter, Page.Request page) {}

    private final ShipmentIntake intake;
    private final ShipmentControl steering;
    private final ShipmentReader views;

    ShipmentController(ShipmentIntake intake, ShipmentControl steering, ShipmentReader views) {
        this.intake = intake;
        this.steering = steering;
        this.views = views;
    }

    public Reply accept(ApiRequest request) {
        return Reply.json(202, intake.accept(request.caller(), request.json()));
    }

    public Reply correct(ApiRequest request) {
        return steer(request, (tenant, id) -> steering.correct(tenant, id, request.jsonOrEmpty()));
    }

    public Reply stop(ApiRequest request) {
        return steer(request, steering::stop);
    }

    public Reply restart(ApiRequest request) {
        return steer(request, steering::restart);
    }

    public Reply show(ApiRequest request) {
        return Reply.json(
                200,
                views.find(readerOf(request), request.idOf("shipment"))
                        .orElseThrow(() -> Problem.notFound("shipment")));
    }

    public Reply list(ApiRequest request) {
        String tenant = readerOf(request);
        Listing listing = Problem.readOrThrow(
                request.query(),
                fields -> new Listing(
                        new ShipmentStore.Filter(
                                tenant,
                                fields.at("registration")
                                        .optional(Parsers.oneOf(Registration.class))
                                        .map(EnumSet::of)
                                        .orElse(EnumSet.allOf(Registration.class)),
                                fields.at("order_id").orNullIfBlank(Parsers::externalId),
                                fields.at("tracking_number").orNullIfBlank(TrackingNumbers::normalise)),
                        Page.Request.read(fields)));
        return Reply.json(200, views.list(listing.filter(), listing.page()));
    }

    private Reply steer(ApiRequest request, BiConsumer<Tenant, UUID> change) {
        request.caller().require(ApiScope.SHIPMENTS);
        change.accept(request.caller().tenant(), request.idOf("shipment"));
        return show(request);
    }

    /** A warehouse's key can see what it has sent. */
    private static String readerOf(ApiRequest request) {
        Caller caller = request.caller();
        if (!caller.scopes().contains(ApiScope.SHIPMENTS)) {
            caller.require(ApiScope.READ);
        }
        return caller.tenant().name();
    }
}
