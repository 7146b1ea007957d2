package dev.barid.cli.remote;

import dev.barid.cli.client.HubClient;
import dev.barid.infra.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "dead-letters",
        description = {
            "Lists the work that the hub has given up on, or replays it.",
            "A replay reads consent again and draws on the budget. What was possibly sent may arrive twice."
        },
        footer = {
            "  barid dead-letters --tenant shop",
            "  barid dead-letters replay 0199c5a2-7b1e-7c3a-9f10-3e5d2a8b4c61",
            "  barid dead-letters replay --account twilio --reason provider_unavailable"
        })
public final class DeadLettersCommand extends RemoteCommand {
    private static final int PAGE = 1_000;

    enum Action {
        LIST,
        REPLAY
    }

    @Parameters(index = "0", arity = "0..1", paramLabel = "ACTION", description = "list (the default) or replay.")
    Action action = Action.LIST;

    @Parameters(index = "1..*", paramLabel = "ID", description = "Those to replay.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--tenant", paramLabel = "NAME", description = "Only this tenant's.")
    Optional<String> tenant = Optional.empty();

    @Option(names = "--lane", paramLabel = "LANE", description = "Only this lane's, such as sms.bulk.")
    Optional<String> lane = Optional.empty();

    @Option(names = "--account", paramLabel = "NAME", description = "Only those last tried on this account.")
    Optional<String> account = Optional.empty();

    @Option(names = "--reason", paramLabel = "CODE", description = "Only those with this reason.")
    Optional<String> reason = Optional.empty();

    @Option(names = "--all", description = "Replays every one. Needed where there is no id and no filter.")
    boolean all;

    @Option(names = "--limit", paramLabel = "N", description = "Lists at most so many. Default: 100.")
    Optional<Integer> limit = Optional.empty();

    @Mixin
    OperatorOptions operator = new OperatorOptions();

    @Override
    ExitCode run(Printer printer) {
        // An unset variable in a script must not widen a replay.
        if (filter().containsValue("")) {
            throw CommandFailure.usage("A filter's value cannot be empty.");
        }
        return action == Action.LIST ? list(printer, limit.orElse(100)) : replay(printer);
    }

    private Map<String, String> filter() {
        var filter = new TreeMap<String, String>();
        tenant.ifPresent(value -> filter.put("tenant", value));
        lane.ifPresent(value -> filter.put("lane", value));
        account.ifPresent(value -> filter.put("account", value));
        reason.ifPresent(value -> filter.put("reason", value));
        return filter;
    }

    private ExitCode list(Printer printer, int maxRows) {
        if (all || !ids.isEmpty() || maxRows < 1) {
            throw CommandFailure.usage("A list takes filters and a --limit of 1 or more, and neither ids nor --all.");
        }
        HubClient hub = operator.connect(environment, home);
        ObjectNode whole = Json.MAPPER.createObjectNode();
        ArrayNode letters = whole.putArray("data");
        Map<String, String> query = filter();
        do {
            query.put("limit", Integer.toString(Math.min(PAGE, maxRows - letters.size())));
            JsonNode page = hub.get("/admin/v1/dead-letters" + HubClient.query(query));
            page.path("data").forEach(letters::add);
            whole.set("next_cursor", page.get("next_cursor"));
            query.put("cursor", page.path("next_cursor").asString(""));
        } while (whole.hasNonNull("next_cursor") && letters.size() < maxRows);

        printer.printJson(whole);
        printer.printTable(
                letters,
                TextTable.text("ID", "id"),
                TextTable.text("LANE", "lane"),
                TextTable.text("TENANT", "tenant"),
                TextTable.text("ACCOUNT", "account"),
                TextTable.text("REASON", "reason"),
                TextTable.count("ATTEMPTS", "attempt_count"),
                TextTable.text(
                        "POSSIBLY SENT", letter -> letter.path("possibly_sent").asBoolean() ? "yes" : "no"));
        printer.print(TextTable.counted(letters.size(), "dead letter")
                + (whole.hasNonNull("next_cursor") ? ", and there are more: raise --limit." : "."));
        return ExitCode.DONE;
    }

    private ExitCode replay(Printer printer) {
        long selections = Stream.of(!ids.isEmpty(), !filter().isEmpty(), all)
                .filter(given -> given)
                .count();
        if (limit.isPresent() || selections != 1) {
            throw CommandFailure.usage("A replay takes one of these: ids, filters or --all. It takes no --limit.");
        }
        Set<String> chosen = Set.copyOf(ids);
        Object selection = chosen.isEmpty() ? Map.of("filter", filter()) : Map.of("ids", chosen);
        JsonNode answer = operator.connect(environment, home).post("/admin/v1/dead-letters/replay", selection);
        printer.printJson(answer);
        int replayed = answer.path("replayed").asInt();
        printer.print("Replayed " + TextTable.counted(replayed, "dead letter") + ".");
        if (replayed < chosen.size()) {
            printer.printError("Left as they were: " + (chosen.size() - replayed) + " of " + chosen.size()
                    + ". Those are no dead letters, or a fallback stands in for them.");
            return ExitCode.FAILED;
        }
        return ExitCode.DONE;
    }
}
