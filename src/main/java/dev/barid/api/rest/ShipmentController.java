package dev.barid.api.rest;

import dev.barid.api.web.ListQuery;
import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.shipment.intake.ShipmentControl;
import dev.barid.shipment.intake.TrackingNumbers;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.store.ShipmentListingStore;
import dev.barid.shipment.store.ShipmentStore;
import dev.barid.shipment.store.TransitTimeStore;
import dev.barid.shipment.view.ShipmentReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Follows and controls shipments. Accepting them is the route {@code api.accept-shipments}. */
@Controller
class ShipmentController {
    private final ShipmentControl shipmentControl;
    private final ShipmentReader shipments;
    private final TransitTimeStore transitTimes;

    ShipmentController(ShipmentControl shipmentControl, ShipmentReader shipments, TransitTimeStore transitTimes) {
        this.transitTimes = transitTimes;
        this.shipmentControl = shipmentControl;
        this.shipments = shipments;
    }

    @PatchMapping("/v1/shipments/{id}")
    Reply correct(ApiRequest request) {
        return control(request, (tenant, id) -> shipmentControl.correct(tenant, id, request.jsonOrEmpty()));
    }

    @PostMapping("/v1/shipments/{id}/stop")
    Reply stop(ApiRequest request) {
        return control(request, shipmentControl::stop);
    }

    @PostMapping("/v1/shipments/{id}/restart")
    Reply restart(ApiRequest request) {
        return control(request, shipmentControl::restart);
    }

    @GetMapping("/v1/shipments/{id}")
    Reply show(ApiRequest request) {
        var found = shipments.find(tenantToRead(request), request.idOf("shipment"));
        return Reply.ok(found.orElseThrow(() -> Problem.notFound("shipment")));
    }

    @GetMapping("/v1/shipments")
    Reply list(ApiRequest request) {
        String tenant = tenantToRead(request);
        var query = ListQuery.read(request.query(), fields -> filterOf(tenant, fields));
        return Reply.ok(shipments.list(query.filter(), query.page()));
    }

    private static ShipmentStore.Filter filterOf(String tenant, Field fields) {
        var selection = new ShipmentListingStore.Selection(
                List.of(tenant),
                ListQuery.oneOrAll(fields.at("registration"), Registration.class),
                fields.at("status")
                        .optional(Parsers.oneOf(ShipmentStatus.class))
                        .map(Set::of)
                        .orElse(Set.of()),
                fields.at("late").orNullIfBlank(Parsers::bool),
                fields.at("silent_for")
                        .optional(Parsers.durationUpTo("3650d"))
                        .map(span -> Map.of(tenant, span))
                        .orElse(Map.of()));
        return new ShipmentStore.Filter(
                selection,
                fields.at("order_id").orNullIfBlank(Parsers::externalId),
                fields.at("tracking_number").orNullIfBlank(TrackingNumbers::normalise),
                fields.at("user_id").orNullIfBlank(Parsers::externalId));
    }

    @GetMapping("/v1/shipments/transit-times")
    Reply transitTimes(ApiRequest request) {
        String tenant = tenantToRead(request);
        int weeks = request.readQuery(fields -> fields.at("weeks")
                .orElse(TransitTimeStore.DEFAULT_WEEKS, Parsers.integer(1, TransitTimeStore.MAX_WEEKS)));
        return Reply.ok(transitTimes.of(tenant, weeks));
    }

    private Reply control(ApiRequest request, BiConsumer<Tenant, UUID> change) {
        change.accept(request.tenant(ApiScope.SHIPMENTS), request.idOf("shipment"));
        return show(request);
    }

    /** The scope {@code shipments} reads too, so that a warehouse's key can see what it has sent. */
    private static String tenantToRead(ApiRequest request) {
        Caller caller = request.caller();
        if (!caller.scopes().contains(ApiScope.SHIPMENTS)) {
            caller.require(ApiScope.READ);
        }
        return caller.tenant().name();
    }
}
