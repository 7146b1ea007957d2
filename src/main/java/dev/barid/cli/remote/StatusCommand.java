package dev.barid.cli.remote;

import dev.barid.cli.client.HubClient;
import dev.barid.cli.client.HubException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    Optional<String> givenId = Optional.empty();

    @Mixin
    TenantOptions tenant = new TenantOptions();

    @Mixin
    OperatorOptions operator = new OperatorOptions();

    @Override
    ExitCode run(Printer printer) {
        if (givenId.isEmpty()) {
            return HubOverview.of(operator.connect(environment, home)).show(printer);
        }
        String id = givenId.get();
        if (id.isBlank()) {
            throw CommandFailure.usage("The id is empty.");
        }
        HubClient hub = tenant.connect(environment, home);
        String escaped = HubClient.escape(id);
        return find(hub, NotificationOutcome.pathOf(id))
                .map(notification -> NotificationOutcome.of(hub, notification).show(printer))
                .or(() -> find(hub, "/v1/deliveries/" + escaped).map(delivery -> showDelivery(printer, delivery)))
                .or(() -> find(hub, "/v1/shipments/" + escaped).map(shipment -> showShipment(printer, shipment)))
                .orElseThrow(() -> new CommandFailure(
                        ExitCode.FAILED, "This tenant has no notification, delivery or shipment with that id."));
    }

    private static Optional<JsonNode> find(HubClient hub, String path) {
        try {
            return Optional.of(hub.get(path));
        } catch (HubException failure) {
            String code = failure.problem().path("code").asString("");
            // A key may be allowed to read only shipments, so "forbidden" for another kind of id is no failure yet.
            if (code.equals("not_found") || (code.equals("forbidden") && !path.startsWith("/v1/shipments"))) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private static ExitCode showDelivery(Printer printer, JsonNode delivery) {
        printer.printJson(delivery);
        NotificationOutcome.showDeliveries(printer, List.of(delivery));
        printer.print("");
        printer.printTable(
                delivery.path("attempts"),
                TextTable.count("ATTEMPT", "number"),
                TextTable.text("STARTED", "started_at"),
                TextTable.text("ACCOUNT", "provider"),
                TextTable.text("OUTCOME", "outcome"),
                TextTable.text("PROVIDER'S CODE", "provider_code"));
        return NotificationOutcome.ofDelivery(delivery);
    }

    private static ExitCode showShipment(Printer printer, JsonNode shipment) {
        printer.printJson(shipment);
        printer.printTable(
                List.of(shipment),
                TextTable.text("NUMBER", "tracking_number"),
                TextTable.text("CARRIER", "carrier"),
                TextTable.text("ORDER", "order_id"),
                TextTable.text("REGISTRATION", "registration"),
                TextTable.text("REASON", "registration_reason"),
                TextTable.text("STATUS", "status"));
        printer.print("");
        printer.printTable(
                shipment.path("events"),
                TextTable.text("LOCAL TIME", "local_time"),
                TextTable.text("STATUS", "status"),
                TextTable.text("LOCATION", "location"),
                TextTable.text("DESCRIPTION", "description"));
        String registration = shipment.path("registration").asString();
        if (Set.of("NEEDS_CORRECTION", "DEAD_LETTER").contains(registration)) {
            return ExitCode.FAILED;
        }
        return Set.of("REGISTERED", "STOPPED").contains(registration) ? ExitCode.DONE : ExitCode.OPEN;
    }
}
