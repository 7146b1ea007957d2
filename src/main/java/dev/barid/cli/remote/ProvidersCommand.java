package dev.barid.cli.remote;

import dev.barid.cli.client.HubClient;
import dev.barid.infra.EnumNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    Optional<String> account = Optional.empty();

    @Mixin
    OperatorOptions operator = new OperatorOptions();

    @Override
    ExitCode run(Printer printer) {
        if ((action == Action.LIST) != account.isEmpty()) {
            throw CommandFailure.usage("Name an account to pause or resume, and none to list them.");
        }
        HubClient hub = operator.connect(environment, home);
        String path = "/admin/v1/providers";
        JsonNode answer = account.isEmpty()
                ? hub.get(path)
                : hub.post(path + "/" + HubClient.escape(account.get()) + "/" + EnumNames.of(action), Map.of());
        printer.printJson(answer);
        show(printer, account.isEmpty() ? answer.path("data") : List.of(answer));
        return ExitCode.DONE;
    }

    static void show(Printer printer, Iterable<JsonNode> accounts) {
        printer.printTable(
                accounts,
                TextTable.text("ACCOUNT", "account"),
                TextTable.text("KIND", "kind"),
                TextTable.text("CARRIES", "channel"),
                TextTable.text("STATE", "state"),
                TextTable.rightAligned("LIMIT", account -> account.path("rate").asString()),
                TextTable.rightAligned("IN FLIGHT", ProvidersCommand::inFlight),
                TextTable.count("ALLOWANCE", "allowance_left"),
                TextTable.text("REASON", "reason"));
    }

    private static String inFlight(JsonNode account) {
        return account.path("in_flight").valueStream().mapToInt(JsonNode::asInt).sum() + " of "
                + account.path("in_flight_limit").asInt();
    }
}
