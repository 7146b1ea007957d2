package dev.barid.cli.remote;

import dev.barid.infra.Durations;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(
        name = "lanes",
        description = "Shows what waits in each lane, for how long, and when it will have drained.",
        footer = {
            "  barid lanes --home /srv/barid",
            "  barid lanes --json | jq '.data[] | select(.oldest_age_seconds > 60) | .lane'"
        })
public final class LanesCommand extends RemoteCommand {
    @Mixin
    OperatorOptions operator = new OperatorOptions();

    @Override
    ExitCode run(Printer printer) {
        JsonNode lanes = operator.connect(environment, home).get("/admin/v1/lanes");
        printer.printJson(lanes);
        show(printer, lanes.path("data"));
        return ExitCode.DONE;
    }

    static void show(Printer printer, Iterable<JsonNode> lanes) {
        printer.printTable(
                lanes,
                TextTable.text("LANE", "lane"),
                TextTable.count("READY", "ready"),
                TextTable.count("SENDING", "sending"),
                TextTable.count("UPCOMING", "upcoming"),
                TextTable.rightAligned("OLDEST", LanesCommand::oldest),
                TextTable.rightAligned(
                        "A SECOND",
                        lane -> String.format(
                                Locale.ROOT,
                                "%,.1f",
                                lane.path("rate_per_second").asDouble())),
                TextTable.text(
                        "DRAINS IN",
                        lane -> lane.path("paused").asBoolean()
                                ? "paused"
                                : lane.at("/time_to_drain/in_words").asString()));
    }

    private static String oldest(JsonNode lane) {
        JsonNode age = lane.path("oldest_age_seconds");
        return age.isNull() ? "" : age.asLong() < 1 ? "< 1 s" : Durations.format(Duration.ofSeconds(age.asLong()));
    }
}
