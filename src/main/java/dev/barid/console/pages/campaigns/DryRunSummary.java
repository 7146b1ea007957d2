package dev.barid.console.pages.campaigns;

import static java.util.stream.Collectors.joining;

import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.console.view.Masking;
import dev.barid.console.view.ReasonTexts;
import dev.barid.console.view.SampleMessage;
import dev.barid.delivery.StatusReason;
import dev.barid.notification.preview.DryRun;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The result of a dry run. Its button, whose label begins with {@code verb}, posts to the path {@code send}.
 *
 * @param schedule the fields of the API that say when to send
 */
record DryRunSummary(
        DryRun run,
        ZoneId zone,
        JsonNode schedule,
        List<MessagePreviews.Preview> previews,
        @Nullable ImportSummary imported,
        String send,
        String verb) {
    private static final int ROWS_NAMED = 20;

    record Suppression(String sentence, int count, String rows, String detail) {}

    int messages() {
        return run.wouldSend().values().stream().mapToInt(Integer::intValue).sum();
    }

    String sendLabel() {
        return verb + " " + Formats.count(messages(), "message", "messages");
    }

    String start() {
        if (isLocal()) {
            return "Starts on "
                    + ScheduleForm.inEachZone(schedule.path("schedule_local").asString()) + ".";
        }
        if (!schedule.has("schedule_at")) {
            return "Starts at once.";
        }
        Instant at = Instant.parse(schedule.path("schedule_at").asString());
        String forReader = ScheduleForm.forReader(at, zone);
        return "Starts on " + ScheduleForm.inZone(at, zone) + (forReader.isEmpty() ? "." : " (" + forReader + ").");
    }

    boolean isLocal() {
        return schedule.has("schedule_local");
    }

    List<Fact> channels() {
        return run.wouldSend().entrySet().stream()
                .map(count -> new Fact(SampleMessage.nameOf(count.getKey()), count.getValue()))
                .toList();
    }

    int suppressed() {
        return run.suppressed().values().stream().mapToInt(Integer::intValue).sum();
    }

    List<Suppression> suppressions() {
        return run.suppressed().entrySet().stream()
                .map(count -> suppression(count.getKey(), count.getValue()))
                .toList();
    }

    private Suppression suppression(StatusReason reason, int count) {
        List<DryRun.Example> examples = run.examples().stream()
                .filter(example -> example.reason() == reason)
                .limit(ROWS_NAMED)
                .toList();
        String rows = examples.stream()
                .map(example ->
                        example.row() + (example.userId() == null ? "" : " (" + Masking.userId(example.userId()) + ")"))
                .distinct()
                .collect(joining(", ", "", count > examples.size() ? ", …" : ""));
        String detail = examples.stream()
                .map(DryRun.Example::detail)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
        return new Suppression(ReasonTexts.of(reason), count, rows, detail);
    }
}
