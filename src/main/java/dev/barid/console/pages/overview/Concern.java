package dev.barid.console.pages.overview;

import static java.util.Objects.requireNonNullElse;

import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.alert.Alert;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.PauseView;
import dev.barid.shipment.view.TrackingStatsView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * One entry in the overview's list of what is wrong now.
 *
 * @param resume for a pause, the path and query that resume the work
 * @param more the path of a page that says more
 */
record Concern(
        Badge badge,
        String subject,
        String detail,
        @Nullable String resume,
        @Nullable String more) {
    private static final int DEAD_LETTERS_COUNTED = 100;

    static Concern of(Alert alert, Instant now) {
        return new Concern(
                new Badge(Formats.label(alert.name()), Badge.Tone.BAD),
                alert.subject(),
                sentence(alert.message()) + " Last raised " + ago(alert.lastAt(), now) + ".",
                null,
                null);
    }

    /** @param pauses the pauses that have entries of their own, and are left out here */
    static Stream<Concern> of(AccountRow row, List<PauseView> pauses, Instant now) {
        AccountStatus account = row.view();
        Stream<Concern> breaker = account.state() == AccountStatus.State.OPEN
                ? Stream.of(new Concern(
                        row.badge(),
                        account.account(),
                        "Most calls fail. It closes by itself when they pass again.",
                        null,
                        null))
                : Stream.empty();
        List<PauseView> own = account.holds().stream()
                .filter(pause -> !pauses.contains(pause))
                .toList();
        // If the whole account is paused, the pauses of its tenants and classes add nothing.
        List<PauseView> whole = own.stream().filter(PauseView::onAllWork).toList();
        return Stream.concat(
                breaker, (whole.isEmpty() ? own : whole).stream().map(pause -> of(account.account(), pause, now)));
    }

    private static Concern of(String account, PauseView pause, Instant now) {

        return new Concern(
                new Badge("Account paused", pause.incident() ? Badge.Tone.BAD : Badge.Tone.WARN),
                pause.onAllWork() ? account : account + ", for " + pause.workInWords(),
                pause.incident()
                        ? "The provider refused it " + ago(pause.since(), now) + ": " + pause.reason()
                                + pause.waitLeft(now)
                                        .map(left -> ". The wait ends in " + Formats.of(left) + ".")
                                        .orElse(". A trial call that passes resumes it.")
                        : since(pause, now),
                "/console/accounts/" + account + "/resume",
                null);
    }

    static Concern of(PauseView pause, Instant now) {
        if (pause.onAllWork()) {
            return new Concern(
                    new Badge("Paused", Badge.Tone.BAD),
                    "The whole hub",
                    "Nothing is sent. " + since(pause, now),
                    "/console/hub/resume",
                    null);
        }
        return new Concern(
                new Badge("Paused", Badge.Tone.WARN),
                pause.workInWords(),
                since(pause, now),
                "/console/resume?tenant=" + requireNonNullElse(pause.tenant(), "") + "&class="
                        + Objects.toString(pause.trafficClass(), ""),
                null);
    }

    static Stream<Concern> of(LatencyCard latency) {
        return Stream.of(latency)
                .filter(LatencyCard::late)
                .map(late -> new Concern(
                        new Badge("Slow", Badge.Tone.BAD),
                        "Login codes",
                        "In the last 10 minutes, more than one in a hundred took over " + Formats.of(late.target())
                                + " to reach its provider.",
                        null,
                        null));
    }

    static Stream<Concern> of(LaneRow lane) {
        return Stream.of(lane)
                .filter(LaneRow::late)
                .map(late -> new Concern(
                        new Badge("Late", Badge.Tone.BAD),
                        late.view().lane().toString(),
                        "Its oldest work has waited " + late.oldest() + ".",
                        null,
                        null));
    }

    static Stream<Concern> of(DeadLetterOperations deadLetters) {
        int count = deadLetters.count(DEAD_LETTERS_COUNTED + 1);
        return count == 0
                ? Stream.empty()
                : Stream.of(new Concern(
                        new Badge("Given up", Badge.Tone.WARN),
                        count > DEAD_LETTERS_COUNTED
                                ? "Over " + DEAD_LETTERS_COUNTED + " dead letters"
                                : Formats.count(count, "dead letter", "dead letters"),
                        "Nothing more happens until an operator replays or discards.",
                        null,
                        "/console/attention"));
    }

    static Stream<Concern> of(TrackingStatsView tracking) {
        long count = tracking.registration().needsCorrection();
        return count == 0
                ? Stream.empty()
                : Stream.of(new Concern(
                        new Badge("To correct", Badge.Tone.WARN),
                        Formats.count(count, "shipment", "shipments"),
                        "Refused by " + tracking.account() + ", and not followed until corrected.",
                        null,
                        "/console/attention"));
    }

    private static String since(PauseView pause, Instant now) {
        return StringUtils.capitalize(pause.reason()) + ", " + ago(pause.since(), now) + ".";
    }

    private static String ago(Instant time, Instant now) {
        long seconds = Duration.between(time, now).toSeconds();
        return seconds < 1 ? "just now" : Formats.of(Duration.ofSeconds(seconds)) + " ago";
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}
