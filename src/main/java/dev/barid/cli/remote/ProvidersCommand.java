package dev.barid.cli.remote;

import dev.barid.platform.Names;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "providers",
        description =
                "Lists the provider accounts, or pauses or resumes one. A paused account's work waits or fails over.",
        footer = {"  barid providers", "  barid providers pause twilio", "  barid providers resume twilio"})
public final class ProvidersCommand extends RemoteCommand {
    enum Action {
        LIST,
        PAUSE,
        RESUME
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "list (the default), pause or resume.")
    Action action = Action.LIST;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "ACCOUNT",
            description = "The name of its file in providers/.")
    @Nullable
    String account;

    @Mixin
    OperatorOptions operator = new OperatorOptions();

    @Override
    Exit run(Screen screen) {
        if ((action == Action.LIST) != (account == null)) {
            throw Failure.usage("Name an account to pause or resume, and none to list them.");
        }
        Port hub = operator.connect(shell, home);
        JsonNode answer = account == null
                ? hub.get("/admin/v1/providers")
                : hub.post("/admin/v1/providers/" + Port.escaped(account) + "/" + Names.of(action), Map.of());
        screen.document(answer);
        show(screen, account == null ? Table.rows(answer.path("data")) : List.of(answer));
        return Exit.DONE;
    }

    static void show(Screen screen, List<JsonNode> accounts) {
        screen.table(
                accounts,
                Table.text("ACCOUNT", "account"),
                Table.text("KIND", "kind"),
                Table.text("CARRIES", "channel"),
                Table.text("STATE", "state"),
                Table.figure("LIMIT", account -> account.path("rate").asString()),
                Table.figure("IN FLIGHT", ProvidersCommand::inFlight),
                Table.count("ALLOWANCE", "allowance_left"),
                Table.text("REASON", "reason"));
    }

    private static String inFlight(JsonNode account) {
        return account.path("in_flight").valueStream().mapToInt(JsonNode::asInt).sum() + " of "
                + account.path("in_flight_limit").asInt();
    }
}
