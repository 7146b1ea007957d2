package dev.barid.cli.remote;

import dev.barid.platform.Spans;
import java.time.Duration;
import java.util.List;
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
    Exit run(Screen screen) {
        JsonNode lanes = operator.connect(shell, home).get("/admin/v1/lanes");
        screen.document(lanes);
        show(screen, Table.rows(lanes.path("data")));
        return Exit.DONE;
    }

    static void show(Screen screen, List<JsonNode> lanes) {
        screen.table(
                lanes,
                Table.text("LANE", "lane"),
                Table.count("READY", "ready"),
                Table.count("QUEUED", "queued"),
                Table.count("SENDING", "sending"),
                Table.count("UPCOMING", "upcoming"),
                Table.figure("OLDEST", LanesCommand::oldest),
                Table.figure(
                        "A SECOND",
                        lane -> String.format(
                                Locale.ROOT,
                                "%,.1f",
                                lane.path("rate_per_second").asDouble())),
                Table.text(
                        "DRAINS IN",
                        lane -> lane.path("paused").asBoolean()
                                ? "paused"
                                : lane.at("/time_to_drain/in_words").asString()));
    }

    private static String oldest(JsonNode lane) {
        JsonNode age = lane.path("oldest_age_seconds");
        return age.isNull() ? "" : age.asLong() < 1 ? "< 1 s" : Spans.inWords(Duration.ofSeconds(age.asLong()));
    }
}
