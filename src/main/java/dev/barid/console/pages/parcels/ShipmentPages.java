package dev.barid.console.pages.parcels;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.console.view.Masking;
import dev.barid.console.view.TimelineEntry;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.shipment.intake.ShipmentControl;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.shipment.view.ShipmentView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** A shipment's timeline, and the form that corrects it. */
@Component
class ShipmentPages implements ConsolePage {
    private final ShipmentSearch search;
    private final ShipmentControl shipmentControl;
    private final Catalog catalog;

    ShipmentPages(ShipmentSearch search, ShipmentControl shipmentControl, Catalog catalog) {
        this.search = search;
        this.shipmentControl = shipmentControl;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get(
                "/shipments/{id}",
                request -> request.page(Tab.PARCELS, "Shipment", "shipment", modelOf(find(request))));
        routes.post("/shipments/{id}/correct", this::correct);
    }

    private ShipmentSearch.Found find(ConsoleRequest request) {
        return search.withId(request.pathId("shipment")).orElseThrow(() -> Problem.notFound("shipment"));
    }

    private ServerResponse correct(ConsoleRequest request) {
        ShipmentSearch.Found found = find(request);
        UUID id = found.view().shipmentId();
        ObjectNode fields = request.fields(Stream.concat(
                        Stream.of("tracking_number"),
                        Stream.of(CarrierDetail.values()).map(CarrierDetail::toString))
                .toArray(String[]::new));
        // An empty field clears the carrier, so that the provider detects it.
        fields.put("carrier", request.field("carrier").orElse(null));
        Tenant tenant = catalog.tenant(found.tenant()).orElseThrow(() -> Problem.notFound("tenant"));
        shipmentControl.correctAsShown(tenant, id, ShipmentRow.versionIn(request, id), fields);
        request.audit("correct shipment", id + " of " + found.tenant());
        return request.redirect("/shipments/" + id, "Corrected. The hub tries to register it again.");
    }

    private static String headline(Registration registration) {
        return switch (registration) {
            case PENDING, SUBMITTING -> "It is about to be registered.";
            case UNKNOWN -> "Nobody knows yet whether it is registered.";
            case REGISTERED -> "No carrier has reported on it yet.";
            case NEEDS_CORRECTION -> "It cannot be followed until it is corrected.";
            case DEAD_LETTER -> "The hub gave up registering it. An admin can replay it.";
            case STOPPED -> "It is no longer followed.";
        };
    }

    private static Map<String, Object> modelOf(ShipmentSearch.Found found) {
        ShipmentView view = found.view();
        ShipmentRow row = ShipmentRow.from(found);
        var timeline = new ArrayList<TimelineEntry>();
        timeline.add(new TimelineEntry(view.acceptedAt(), Tone.PLAIN, "The hub accepted the shipment."));
        if (view.registeredAt() != null) {
            timeline.add(new TimelineEntry(
                    view.registeredAt(), Tone.BUSY, "It was registered with " + view.provider() + "."));
        }
        for (var scan : view.events()) {
            Object when = requireNonNullElse(scan.occurredAt(), requireNonNullElse(scan.localTime(), "No time given"));
            Tone tone = scan.status() == ShipmentStatus.DELIVERED ? Tone.GOOD : Tone.BUSY;
            String status = scan.status() == null ? null : Formats.label(scan.status());
            String aside = Stream.of(status, scan.location(), scan.carrier())
                    .filter(Objects::nonNull)
                    .collect(joining(" · "));
            timeline.add(new TimelineEntry(when, tone, scan.description(), aside));
        }
        if (row.why() != null) {
            String code = view.providerCode() == null ? null : "Code: " + view.providerCode();
            timeline.add(new TimelineEntry("Now", row.badge().tone(), row.why(), code));
        }
        if (view.nextAttemptAt() != null) {
            timeline.add(
                    new TimelineEntry(view.nextAttemptAt(), Tone.PLAIN, "The next attempt to register it is due."));
        }
        List<Fact> facts = Fact.list(
                new Fact("Order", view.orderId()),
                new Fact("User", Masking.userId(view.userId())),
                new Fact("Carrier", view.carrier()),
                new Fact("Tenant", found.tenant()),
                new Fact("Class", view.trafficClass()),
                new Fact("Provider", view.provider()),
                new Fact("Reason", view.registrationReason()),
                new Fact("Status as of", view.statusAsOf()),
                new Fact("Shipment id", view.shipmentId()));
        return Map.of(
                "row",
                row,
                "verdict",
                requireNonNullElse(row.status(), headline(view.registration())),
                "timeline",
                timeline,
                "facts",
                facts,
                "details",
                Stream.of(CarrierDetail.values())
                        .map(detail -> Map.of(
                                "name",
                                detail.toString(),
                                "label",
                                Formats.label(detail),
                                "hint",
                                view.missingDetails().contains(detail) ? "Needed" : "Unchanged",
                                "type",
                                detail == CarrierDetail.SHIP_DATE ? "date" : "text"))
                        .toList(),
                "correctable",
                view.registration() == Registration.NEEDS_CORRECTION,
                "dead",
                view.registration() == Registration.DEAD_LETTER);
    }
}
