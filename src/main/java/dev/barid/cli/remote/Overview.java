package dev.barid.cli.remote;

import dev.barid.platform.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The hub as an operator first wants to see it: only what is out of the ordinary. */
record Overview(List<JsonNode> providers, List<JsonNode> pauses, List<JsonNode> lanes, List<JsonNode> alerts) {
    static Overview of(Port hub) {
        return new Overview(list(hub, "providers"), list(hub, "pauses"), list(hub, "lanes"), list(hub, "alerts"));
    }

    private static List<JsonNode> list(Port hub, String things) {
        return Table.rows(hub.get("/admin/v1/" + things).path("data"));
    }

    Exit show(Screen screen) {
        screen.document(Json.MAPPER.valueToTree(this));
        List<JsonNode> held = providers.stream()
                .filter(account -> !account.path("state").asString().equals("ACTIVE"))
                .toList();
        List<JsonNode> busy = lanes.stream()
                .filter(lane -> Stream.of("ready", "queued", "sending", "upcoming")
                                .anyMatch(count -> lane.path(count).asLong() > 0)
                        || lane.at("/time_to_drain/seconds").asLong(0) > 0)
                .toList();

        screen.say("Accounts: " + (providers.size() - held.size()) + " of " + providers.size() + " active.");
        ProvidersCommand.show(screen, held);
        screen.say("");
        screen.say("Paused tenants and classes: " + countOf(pauses));
        screen.table(
                pauses,
                Table.text("TENANT", "tenant"),
                Table.text("CLASS", "class"),
                Table.text("SINCE", "since"),
                Table.text("REASON", "reason"));
        screen.say("");
        screen.say("Lanes with work: " + countOf(busy));
        LanesCommand.show(screen, busy);
        screen.say("");
        screen.say("Alerts of the last 24 hours: " + countOf(alerts));
        screen.table(
                alerts,
                Table.text("ALERT", "name"),
                Table.text("SUBJECT", "subject"),
                Table.text("STATE", alert -> alert.path("open").asBoolean() ? "open" : "resolved"),
                Table.text("LAST", "last_at"),
                Table.text("MESSAGE", "message"));
        return held.isEmpty() && pauses.isEmpty() ? Exit.DONE : Exit.FAILED;
    }

    private static String countOf(List<JsonNode> things) {
        return (things.isEmpty() ? "none" : Table.number(things.size())) + ".";
    }
}
