package dev.barid.cli.remote;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "status",
        description = {
            "Shows what has become of a notification, a delivery or a shipment, and exits accordingly.",
            "Without an id it shows an operator what holds the hub back, and exits with 1 if anything is paused or failing."
        },
        footer = {"  barid status 0199c5a2-7b1e-7c3a-9f10-3e5d2a8b4c61", "  barid status --home /srv/barid"})
public final class StatusCommand extends RemoteCommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "Of a notification, a delivery or a shipment.")
    @Nullable
    String id;

    @Mixin
    TenantOptions tenant = new TenantOptions();

    @Mixin
    OperatorOptions operator = new OperatorOptions();

    @Override
    Exit run(Screen screen) {
        if (id == null) {
            return Overview.of(operator.connect(shell, home)).show(screen);
        }
        if (id.isBlank()) {
            throw Failure.usage("The id is empty.");
        }
        Port hub = tenant.connect(shell, home);
        String escaped = Port.escaped(id);
        return find(hub, Outcome.pathOf(id))
                .map(notification -> showNotification(screen, Outcome.of(hub, notification)))
                .or(() -> find(hub, "/v1/deliveries/" + escaped).map(delivery -> showDelivery(screen, delivery)))
                .or(() -> find(hub, "/v1/shipments/" + escaped).map(shipment -> showShipment(screen, shipment)))
                .orElseThrow(() -> new Failure(
                        Exit.FAILED, "This tenant has no notification, delivery or shipment with that id."));
    }

    private static Optional<JsonNode> find(Port hub, String path) {
        try {
            return Optional.of(hub.get(path));
        } catch (Failure failure) {
            // A warehouse's key may read shipments, and nothing else.
            if (failure.is("not_found") || (failure.is("forbidden") && !path.startsWith("/v1/shipments"))) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private static Exit showNotification(Screen screen, Outcome outcome) {
        outcome.show(screen);
        return outcome.exit();
    }

    private static Exit showDelivery(Screen screen, JsonNode delivery) {
        screen.document(delivery);
        Outcome.showDeliveries(screen, List.of(delivery));
        screen.say("");
        screen.table(
                Table.rows(delivery.path("attempts")),
                Table.count("ATTEMPT", "number"),
                Table.text("STARTED", "started_at"),
                Table.text("ACCOUNT", "provider"),
                Table.text("OUTCOME", "outcome"),
                Table.text("PROVIDER'S CODE", "provider_code"));
        return Outcome.ofDelivery(delivery);
    }

    private static Exit showShipment(Screen screen, JsonNode shipment) {
        screen.document(shipment);
        screen.table(
                List.of(shipment),
                Table.text("NUMBER", "tracking_number"),
                Table.text("CARRIER", "carrier"),
                Table.text("ORDER", "order_id"),
                Table.text("REGISTRATION", "registration"),
                Table.text("REASON", "registration_reason"),
                Table.text("STATUS", "status"));
        screen.say("");
        screen.table(
                Table.rows(shipment.path("events")),
                Table.text("LOCAL TIME", "local_time"),
                Table.text("STATUS", "status"),
                Table.text("LOCATION", "location"),
                Table.text("DESCRIPTION", "description"));
        String registration = shipment.path("registration").asString();
        if (Set.of("NEEDS_CORRECTION", "DEAD_LETTER").contains(registration)) {
            return Exit.FAILED;
        }
        return Set.of("REGISTERED", "STOPPED").contains(registration) ? Exit.DONE : Exit.OPEN;
    }
}
