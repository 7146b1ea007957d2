package dev.barid.console.attention;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.Reasons;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import dev.barid.console.Tab;
import dev.barid.console.Visit;
import dev.barid.console.Words;
import dev.barid.console.search.ShipmentRow;
import dev.barid.platform.Ids;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.shipment.RegistrationReason;
import dev.barid.shipment.ShipmentSearch;
import dev.barid.shipment.intake.ShipmentSteering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** Shipments that their provider refused for one reason, and another try for many at once. */
@Component
class CorrectionsSection implements Section {
    private static final int LISTED = 100;

    private final ShipmentSearch search;
    private final ShipmentSteering steering;
    private final Catalog catalog;

    CorrectionsSection(ShipmentSearch search, ShipmentSteering steering, Catalog catalog) {
        this.search = search;
        this.steering = steering;
        this.catalog = catalog;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get("/attention/corrections", this::list);
        routes.post("/attention/corrections", this::retry);
    }

    private ServerResponse list(Visit visit) {
        RegistrationReason reason = visit.field("reason", Values.oneOf(RegistrationReason.class))
                .orElseThrow(() -> Problem.notFound("group"));
        String tenant = tenantOf(visit).name();
        List<ShipmentRow> rows = search.flawed(reason, tenant, LISTED).stream()
                .map(ShipmentRow::from)
                .toList();
        return visit.page(
                Tab.ATTENTION,
                "Shipments that need correction",
                "corrections",
                Map.of(
                        "sentence",
                        Reasons.of(reason),
                        "tenant",
                        tenant,
                        "shipments",
                        rows,
                        "cut",
                        rows.size() == LISTED));
    }

    /** Each is a correction of its own, so one that is refused stops no other. */
    private ServerResponse retry(Visit visit) {
        Tenant tenant = tenantOf(visit);
        List<UUID> ids = visit.ticked("id").stream()
                .map(Ids::parse)
                .flatMap(Optional::stream)
                .toList();
        if (ids.isEmpty() || ids.size() > LISTED) {
            throw new Problem(Problem.Code.INVALID, "Tick from 1 to " + LISTED + " shipments.");
        }
        var refusals = new ArrayList<Problem>();
        for (UUID id : ids) {
            try {
                steering.correctAsShown(tenant, id, ShipmentRow.versionIn(visit, id), visit.fields("carrier"));
            } catch (Problem refusal) {
                refusals.add(refusal);
            }
        }
        int done = ids.size() - refusals.size();
        if (done == 0) {
            throw refusals.get(0);
        }
        visit.record("correct shipments", done + " of " + tenant.name());
        return visit.goTo(
                "/attention",
                "The hub tries " + Words.count(done, "shipment", "shipments") + " again."
                        + (refusals.isEmpty()
                                ? ""
                                : " It refused " + refusals.size() + ": "
                                        + refusals.get(0).getMessage()));
    }

    private Tenant tenantOf(Visit visit) {
        return visit.field("tenant").flatMap(catalog::tenant).orElseThrow(() -> Problem.notFound("tenant"));
    }
}
