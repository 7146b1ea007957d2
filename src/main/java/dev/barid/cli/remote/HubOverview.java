package dev.barid.cli.remote;

import dev.barid.cli.client.HubClient;
import dev.barid.infra.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What {@code barid status} shows without an id: inactive accounts, pauses, lanes with work and alerts. */
record HubOverview(List<JsonNode> providers, List<JsonNode> pauses, List<JsonNode> lanes, List<JsonNode> alerts) {
    static HubOverview of(HubClient hub) {
        return new HubOverview(list(hub, "providers"), list(hub, "pauses"), list(hub, "lanes"), list(hub, "alerts"));
    }

    private static List<JsonNode> list(HubClient hub, String things) {
        return hub.get("/admin/v1/" + things).path("data").valueStream().toList();
    }

    ExitCode show(Printer printer) {
        printer.printJson(Json.MAPPER.valueToTree(this));
        List<JsonNode> inactive = providers.stream()
                .filter(account -> !account.path("state").asString().equals("ACTIVE"))
                .toList();
        List<JsonNode> busy = lanes.stream()
                .filter(lane -> Stream.of("ready", "sending", "upcoming")
                                .anyMatch(count -> lane.path(count).asLong() > 0)
                        || lane.at("/time_to_drain/seconds").asLong(0) > 0)
                .toList();

        printer.print("Accounts: " + (providers.size() - inactive.size()) + " of " + providers.size() + " active.");
        ProvidersCommand.show(printer, inactive);
        printer.print("");
        printer.print("Paused tenants and classes: " + countOf(pauses));
        printer.printTable(
                pauses,
                TextTable.text("TENANT", "tenant"),
                TextTable.text("CLASS", "class"),
                TextTable.text("SINCE", "since"),
                TextTable.text("REASON", "reason"));
        printer.print("");
        printer.print("Lanes with work: " + countOf(busy));
        LanesCommand.show(printer, busy);
        printer.print("");
        printer.print("Alerts of the last 24 hours: " + countOf(alerts));
        printer.printTable(
                alerts,
                TextTable.text("ALERT", "name"),
                TextTable.text("SUBJECT", "subject"),
                TextTable.text("STATE", alert -> alert.path("open").asBoolean() ? "open" : "resolved"),
                TextTable.text("LAST", "last_at"),
                TextTable.text("MESSAGE", "message"));
        return inactive.isEmpty() && pauses.isEmpty() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private static String countOf(List<JsonNode> things) {
        return (things.isEmpty() ? "none" : TextTable.number(things.size())) + ".";
    }
}
