package dev.barid.cli.remote;

import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(
        name = "reload",
        description = {
            "Has a hub read its catalog, keys and provider accounts again.",
            "A faulty edit is refused with its file and key, and the old configuration stays."
        },
        footer = "  barid reload --home /srv/barid")
public final class ReloadCommand extends RemoteCommand {
    @Mixin
    OperatorOptions operator = new OperatorOptions();

    @Override
    ExitCode run(Printer printer) {
        JsonNode answer = operator.connect(environment, home).post("/admin/v1/reload", Map.of());
        printer.printJson(answer);
        JsonNode changes = answer.path("changes");
        printer.print(
                changes.isEmpty()
                        ? "Reloaded. Nothing has changed."
                        : "Reloaded, with " + TextTable.counted(changes.size(), "change") + ":");
        changes.forEach(change -> printer.print("  " + change.asString()));
        answer.path("warnings").forEach(warning -> printer.print("Warning: " + warning.asString()));
        return ExitCode.DONE;
    }
}
