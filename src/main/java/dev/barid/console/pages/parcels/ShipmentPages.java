package dev.barid.console.pages.parcels;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.console.view.Masking;
import dev.barid.console.view.ProviderCodes;
import dev.barid.console.view.TimelineEntry;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.shipment.intake.ShipmentControl;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.RegistrationReason;
import dev.barid.shipment.store.CorrectionStore;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.shipment.view.ShipmentView;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** A shipment's timeline, and the forms that correct and stop it. */
@Component
class ShipmentPages implements ConsolePage {
    record DetailField(String name, String label, String hint, String type) {
        static DetailField of(CarrierDetail detail, String hint) {
            return new DetailField(
                    detail.toString(),
                    Formats.label(detail),
                    hint,
                    detail == CarrierDetail.SHIP_DATE ? "date" : "text");
        }
    }

    record ShipmentModel(
            ShipmentRow row, String verdict, String silence, List<TimelineEntry> timeline, List<Fact> facts) {
        boolean correctable() {
            return row.view().registration() == Registration.NEEDS_CORRECTION;
        }

        boolean dead() {
            return row.view().registration() == Registration.DEAD_LETTER;
        }

        boolean stoppable() {
            return row.view().registration() != Registration.STOPPED
                    && row.view().status() != ShipmentStatus.DELIVERED;
        }

        boolean restartable() {
            return row.view().registrationReason() == RegistrationReason.STOPPED;
        }

        boolean wantsUnnamedDetails() {
            return row.view().registrationReason() == RegistrationReason.DETAILS_REQUIRED
                    && row.view().missingDetails().isEmpty();
        }

        List<DetailField> neededDetails() {
            return row.view().missingDetails().stream()
                    .map(detail -> DetailField.of(detail, "Needed"))
                    .toList();
        }

        List<DetailField> otherDetails() {
            return Stream.of(CarrierDetail.values())
                    .filter(detail -> !row.view().missingDetails().contains(detail))
                    .map(detail -> DetailField.of(detail, "Unchanged"))
                    .toList();
        }
    }

    private final ShipmentSearch search;
    private final ShipmentControl shipmentControl;
    private final CorrectionStore corrections;
    private final ProviderCodes providerCodes;
    private final Catalog catalog;
    private final Clock clock;

    ShipmentPages(
            ShipmentSearch search,
            ShipmentControl shipmentControl,
            CorrectionStore corrections,
            ProviderCodes providerCodes,
            Catalog catalog,
            Clock clock) {
        this.corrections = corrections;
        this.providerCodes = providerCodes;
        this.clock = clock;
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
        routes.post(
                "/shipments/{id}/stop",
                request -> steer(
                        request,
                        "stop shipment",
                        shipmentControl::stop,
                        "Stopped. Its customer is sent nothing more."));
        routes.post(
                "/shipments/{id}/restart",
                request -> steer(request, "restart shipment", shipmentControl::restart, "The hub follows it again."));
    }

    private ShipmentSearch.Found find(ConsoleRequest request) {
        return search.withId(request.pathId("shipment")).orElseThrow(() -> Problem.notFound("shipment"));
    }

    private ServerResponse correct(ConsoleRequest request) {
        ObjectNode fields = request.fields(Stream.concat(
                        Stream.of("tracking_number"),
                        Stream.of(CarrierDetail.values()).map(CarrierDetail::toString))
                .toArray(String[]::new));
        // An empty field clears the carrier, so that the provider detects it.
        fields.put("carrier", request.field("carrier").orElse(null));
        return steer(
                request,
                "correct shipment",
                (tenant, id) -> shipmentControl.correctAsShown(tenant, id, ShipmentRow.versionIn(request, id), fields),
                "Corrected. The hub tries to register it again.");
    }

    private ServerResponse steer(
            ConsoleRequest request, String action, BiConsumer<Tenant, UUID> change, String notice) {
        ShipmentSearch.Found found = find(request);
        UUID id = found.view().shipmentId();
        change.accept(tenantOf(found), id);
        request.audit(action, id + " of " + found.tenant());
        return request.redirect("/shipments/" + id, notice);
    }

    private Tenant tenantOf(ShipmentSearch.Found found) {
        return catalog.tenant(found.tenant()).orElseThrow(() -> Problem.notFound("tenant"));
    }

    /** Empty unless it is as long as its tenant takes for stuck. */
    private String silenceOf(ShipmentSearch.Found found) {
        Instant now = clock.instant();
        Duration silence = Duration.between(requireNonNullElse(found.view().silentSince(), now), now);
        return catalog.tenant(found.tenant())
                .filter(tenant -> silence.compareTo(tenant.shipments().stuckAfter()) >= 0)
                .map(any -> ParcelsPage.inWords(silence))
                .orElse("");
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

    private ShipmentModel modelOf(ShipmentSearch.Found found) {
        ShipmentView view = found.view();
        ShipmentRow row = ShipmentRow.from(found);
        String answer =
                view.providerCode() == null ? null : providerCodes.describe(view.provider(), view.providerCode()) + ".";
        List<TimelineEntry> timeline = ShipmentTimeline.of(row, corrections.of(view.shipmentId()), answer);
        List<Fact> facts = Fact.list(
                new Fact("Order", view.orderId()),
                new Fact("User", Masking.userId(view.userId())),
                new Fact("Carrier", row.carrier()),
                new Fact("Ship date", view.shipDate() == null ? null : ShipmentRow.dayOf(view.shipDate())),
                new Fact("Promised by", row.promised()),
                new Fact("Expected", row.expected()),
                new Fact("Last scan", view.lastScanAt()),
                new Fact("Tenant", found.tenant()),
                new Fact(
                        "Sent as",
                        view.trafficClass() == TrafficClass.LIVE ? "A current order" : "An import of earlier orders"),
                new Fact("Followed by", view.provider()),
                new Fact("Carrier last asked", view.statusAsOf()),
                new Fact("Shipment id", view.shipmentId()));
        return new ShipmentModel(
                row,
                requireNonNullElse(row.status(), headline(view.registration())),
                silenceOf(found),
                timeline,
                facts);
    }
}
