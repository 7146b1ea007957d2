package dev.barid.console.pages.overview;

import static java.util.Comparator.comparing;

import dev.barid.console.chart.LatencyCard;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.Formats;
import dev.barid.infra.alert.Alert;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.PauseView;
import dev.barid.shipment.view.TrackingStatsView;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.util.StringUtils;

/** Collects the overview's list of what is wrong now. */
final class Concerns {
    private static final int DEAD_LETTERS_COUNTED = 100;

    /**
     * @param resume for a pause, the path and query that resume the work, and otherwise empty
     * @param more the path of a page that says more, or empty
     */
    record Concern(Badge badge, String subject, String detail, String resume, String more) {}

    private final List<Concern> all = new ArrayList<>();
    private final Instant now;

    Concerns(Instant now) {
        this.now = now;
    }

    List<Concern> worstFirst() {
        return all.stream()
                .sorted(comparing(concern -> concern.badge().tone() != Tone.BAD))
                .toList();
    }

    void addAlert(Alert alert) {
        String sentence = alert.message().endsWith(".") ? alert.message() : alert.message() + ".";
        addFault(Formats.label(alert.name()), alert.subject(), sentence + " Last raised " + ago(alert.lastAt()) + ".");
    }

    /** @param listedApart the pauses that have entries of their own, and are left out here */
    void addAccount(AccountStatus account, List<PauseView> listedApart) {
        if (account.state() == AccountStatus.State.OPEN) {
            addFault("Breaker open", account.account(), "Most calls fail. It closes by itself when they pass again.");
        }
        List<PauseView> own = account.holds().stream()
                .filter(pause -> !listedApart.contains(pause))
                .toList();
        // If the whole account is paused, the pauses of its tenants and classes add nothing.
        List<PauseView> whole = own.stream().filter(PauseView::onAllWork).toList();
        (whole.isEmpty() ? own : whole).forEach(pause -> addAccountPause(account.account(), pause));
    }

    private void addAccountPause(String account, PauseView pause) {
        var badge = new Badge("Account paused", pause.incident() ? Tone.BAD : Tone.WARN);
        String subject = pause.onAllWork() ? account : account + ", for " + pause.workInWords();
        String detail = pause.incident() ? refusal(pause) : since(pause);
        all.add(new Concern(badge, subject, detail, "/console/accounts/" + account + "/resume", ""));
    }

    void addPause(PauseView pause) {
        if (pause.onAllWork()) {
            String detail = "Nothing is sent. " + since(pause);
            all.add(new Concern(new Badge("Paused", Tone.BAD), "The whole hub", detail, "/console/hub/resume", ""));
        } else {
            String resume = "/console/resume?tenant=" + Objects.toString(pause.tenant(), "") + "&class="
                    + Objects.toString(pause.trafficClass(), "");
            all.add(new Concern(new Badge("Paused", Tone.WARN), pause.workInWords(), since(pause), resume, ""));
        }
    }

    void addIfLate(LatencyCard latency) {
        if (latency.late()) {
            String detail = "In the last 10 minutes, more than one in a hundred took over %s to reach its provider.";
            addFault("Slow", "Login codes", detail.formatted(Formats.of(latency.target())));
        }
    }

    void addIfLate(LaneRow lane) {
        if (lane.late()) {
            addFault("Late", lane.view().lane().toString(), "Its oldest work has waited " + lane.oldest() + ".");
        }
    }

    void addDeadLetters(DeadLetterOperations deadLetters) {
        int count = deadLetters.count(DEAD_LETTERS_COUNTED + 1);
        if (count > 0) {
            String subject = count > DEAD_LETTERS_COUNTED
                    ? "Over " + DEAD_LETTERS_COUNTED + " dead letters"
                    : Formats.count(count, "dead letter", "dead letters");
            addForReview("Given up", subject, "Nothing more happens until an operator replays or discards.");
        }
    }

    void addCorrections(TrackingStatsView tracking) {
        long count = tracking.registration().needsCorrection();
        if (count > 0) {
            String detail = "Refused by " + tracking.account() + ", and not followed until corrected.";
            addForReview("To correct", Formats.count(count, "shipment", "shipments"), detail);
        }
    }

    private void addFault(String label, String subject, String detail) {
        all.add(new Concern(new Badge(label, Tone.BAD), subject, detail, "", ""));
    }

    private void addForReview(String label, String subject, String detail) {
        all.add(new Concern(new Badge(label, Tone.WARN), subject, detail, "", "/console/attention"));
    }

    private String refusal(PauseView incident) {
        String end = incident.waitLeft(now)
                .map(left -> "The wait ends in " + Formats.of(left) + ".")
                .orElse("A trial call that passes resumes it.");
        return "The provider refused it " + ago(incident.since()) + ": " + incident.reason() + ". " + end;
    }

    private String since(PauseView pause) {
        return StringUtils.capitalize(pause.reason()) + ", " + ago(pause.since()) + ".";
    }

    private String ago(Instant time) {
        long seconds = Duration.between(time, now).toSeconds();
        return seconds < 1 ? "just now" : Formats.of(Duration.ofSeconds(seconds)) + " ago";
    }
}
