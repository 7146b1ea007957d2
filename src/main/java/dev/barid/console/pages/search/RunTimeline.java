package dev.barid.console.pages.search;

import static java.util.Objects.requireNonNull;

import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.console.view.Masking;
import dev.barid.console.view.ReasonTexts;
import dev.barid.console.view.TimelineEntry;
import dev.barid.workflow.view.RunView;
import dev.barid.workflow.view.StepView;
import java.util.List;

/** A run's steps as a timeline: which ran or was skipped, and why. */
public record RunTimeline(RunView run) {
    String recipient() {
        return run.userId() == null ? "recipient " + run.row() : "user " + Masking.userId(run.userId());
    }

    String headline() {
        return switch (run.state()) {
            case WAITING -> "It waits at step " + run.step() + ".";
            case PAUSED -> "It is paused at step " + run.step() + ".";
            case DONE -> "It has passed its last step.";
            case DIGESTED -> "Its event went into a digest.";
            case CANCELLED, EXPIRED, SUPPRESSED ->
                "It was stopped. " + ReasonTexts.of(requireNonNull(run.statusReason()));
        };
    }

    List<TimelineEntry> entries() {
        return run.steps().stream()
                .map(step -> new TimelineEntry(
                        whenOf(step), toneOf(step), step.step() + ". " + step.description(), step.reason()))
                .toList();
    }

    private Object whenOf(StepView step) {
        return switch (step.outcome()) {
            case RAN, SKIPPED -> requireNonNull(step.at());
            case WAITING -> run.wakesAt() == null ? "Now" : "Until " + Formats.of(run.wakesAt());
            case PENDING -> "Later";
            case NOT_REACHED -> "Not reached";
        };
    }

    private static Badge.Tone toneOf(StepView step) {
        return switch (step.outcome()) {
            case RAN -> Badge.Tone.GOOD;
            case WAITING -> Badge.Tone.BUSY;
            case SKIPPED, PENDING, NOT_REACHED -> Badge.Tone.PLAIN;
        };
    }
}
