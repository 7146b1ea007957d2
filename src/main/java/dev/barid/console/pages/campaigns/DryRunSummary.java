package dev.barid.console.pages.campaigns;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Tenant;
import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.console.view.Masking;
import dev.barid.console.view.ReasonTexts;
import dev.barid.console.view.SampleMessage;
import dev.barid.delivery.StatusReason;
import dev.barid.notification.preview.DryRun;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The result of a dry run. Its button, labelled {@code sendLabel}, posts to the path {@code send}. */
record DryRunSummary(
        DryRun run,
        int messages,
        List<Fact> channels,
        List<Suppression> suppressions,
        List<SampleMessage> samples,
        String zone,
        String type,
        String send,
        String sendLabel) {
    private static final int ROWS_NAMED = 20;

    record Suppression(
            String label,
            String sentence,
            int count,
            String rows,
            @Nullable String detail) {}

    static DryRunSummary from(DryRun run, Tenant tenant, String type, String send, String verb) {
        int messages =
                run.wouldSend().values().stream().mapToInt(Integer::intValue).sum();
        return new DryRunSummary(
                run,
                messages,
                run.wouldSend().entrySet().stream()
                        .map(count -> new Fact(count.getKey().toString(), count.getValue()))
                        .toList(),
                run.suppressed().entrySet().stream()
                        .map(count -> suppression(run, count.getKey(), count.getValue()))
                        .toList(),
                run.sample().entrySet().stream()
                        .map(sample -> SampleMessage.from(sample.getKey(), sample.getValue()))
                        .toList(),
                tenant.timeZone().getId(),
                type,
                send,
                verb + " " + Formats.count(messages, "message", "messages"));
    }

    int suppressed() {
        return suppressions.stream().mapToInt(Suppression::count).sum();
    }

    private static Suppression suppression(DryRun run, StatusReason reason, int count) {
        List<DryRun.Example> examples = run.examples().stream()
                .filter(example -> example.reason() == reason)
                .limit(ROWS_NAMED)
                .toList();
        return new Suppression(
                Formats.label(reason),
                ReasonTexts.of(reason),
                count,
                examples.stream()
                        .map(example -> example.row()
                                + (example.userId() == null ? "" : " (" + Masking.userId(example.userId()) + ")"))
                        .distinct()
                        .collect(joining(", ", "", count > examples.size() ? ", …" : "")),
                examples.stream()
                        .map(DryRun.Example::detail)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null));
    }
}
