package dev.barid.console.pages.attention;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.parcels.ShipmentRow;
import dev.barid.console.view.Formats;
import dev.barid.console.view.ProviderCodes;
import dev.barid.console.view.ReasonTexts;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.shipment.intake.ShipmentControl;
import dev.barid.shipment.model.RegistrationReason;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.shipment.view.ShipmentView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** Lists the shipments that their provider refused for one reason, and retries many of them at once. */
@Component
class CorrectionsPage implements ConsolePage {
    private static final int LISTED = 100;

    private record Listing(String sentence, String tenant, List<RefusedShipment> shipments, boolean truncated) {}

    private record RefusedShipment(ShipmentRow row, String answer) {}

    private final ShipmentSearch search;
    private final ShipmentControl shipmentControl;
    private final ProviderCodes providerCodes;
    private final Catalog catalog;

    CorrectionsPage(
            ShipmentSearch search, ShipmentControl shipmentControl, ProviderCodes providerCodes, Catalog catalog) {
        this.providerCodes = providerCodes;
        this.search = search;
        this.shipmentControl = shipmentControl;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/attention/corrections", this::list);
        routes.post("/attention/corrections", this::retry);
    }

    private ServerResponse list(ConsoleRequest request) {
        RegistrationReason reason = request.field("reason", Parsers.oneOf(RegistrationReason.class))
                .orElseThrow(() -> Problem.notFound("group"));
        String tenant = tenantOf(request).name();
        List<RefusedShipment> rows = search.needingCorrection(reason, tenant, LISTED).stream()
                .map(found -> new RefusedShipment(ShipmentRow.from(found), answerTo(found.view())))
                .toList();
        var model = new Listing(ReasonTexts.of(reason), tenant, rows, rows.size() == LISTED);
        return request.page(Tab.ATTENTION, "Shipments that need correction", "corrections", model);
    }

    private String answerTo(ShipmentView view) {
        return view.providerCode() == null ? "" : providerCodes.describe(view.provider(), view.providerCode()) + ".";
    }

    /** Each shipment is corrected by itself, so a refusal of one does not stop the others. */
    private ServerResponse retry(ConsoleRequest request) {
        Tenant tenant = tenantOf(request);
        List<UUID> ids = request.values("id").stream()
                .map(Ids::parse)
                .flatMap(Optional::stream)
                .toList();
        if (ids.isEmpty() || ids.size() > LISTED) {
            throw new Problem(Problem.Code.INVALID, "Tick from 1 to " + LISTED + " shipments.");
        }
        var refusals = new ArrayList<Problem>();
        for (UUID id : ids) {
            try {
                shipmentControl.correctAsShown(
                        tenant, id, ShipmentRow.versionIn(request, id), request.fields("carrier"));
            } catch (Problem refusal) {
                refusals.add(refusal);
            }
        }
        int done = ids.size() - refusals.size();
        if (done == 0) {
            throw refusals.get(0);
        }
        request.audit("correct shipments", done + " of " + tenant.name());
        String retried = "The hub tries " + Formats.count(done, "shipment", "shipments") + " again.";
        String refused = refusals.isEmpty()
                ? ""
                : " It refused " + refusals.size() + ": " + refusals.get(0).getMessage();
        return request.redirect("/attention", retried + refused);
    }

    private Tenant tenantOf(ConsoleRequest request) {
        return request.field("tenant").flatMap(catalog::tenant).orElseThrow(() -> Problem.notFound("tenant"));
    }
}
