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
    Exit run(Screen screen) {
        JsonNode answer = operator.connect(shell, home).post("/admin/v1/reload", Map.of());
        screen.document(answer);
        JsonNode changes = answer.path("changes");
        screen.say(
                changes.isEmpty()
                        ? "Reloaded. Nothing has changed."
                        : "Reloaded, with " + Table.counted(changes.size(), "change") + ":");
        changes.forEach(change -> screen.say("  " + change.asString()));
        answer.path("warnings").forEach(warning -> screen.say("Warning: " + warning.asString()));
        return Exit.DONE;
    }
}
