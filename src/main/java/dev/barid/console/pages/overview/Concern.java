package dev.barid.console.pages.overview;

import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.alert.Alert;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a list of what is wrong, for the partial {@code concern}.
 *
 * @param nextStep whole sentences, or empty
 * @param resume for a pause, what ends it
 */
public record Concern(
        Rank rank,
        Badge badge,
        String subject,
        String detail,
        String nextStep,
        List<Link> links,
        @Nullable Link resume) {
    /** The order of the list: a cause stands above what it causes. */
    enum Rank {
        CAUSE,
        PAUSE,
        SYMPTOM,
        EVENT,
        FOR_REVIEW
    }

    record Link(String label, String path) {
        static Link toRunbook(Alert.Kind kind) {
            return new Link("Runbook", "/console/runbook#" + kind);
        }

        static Link toAccount(String account) {
            return new Link("Open " + account, "/console/accounts/" + account);
        }
    }

    static Concern of(Rank rank, Badge badge, String subject, String detail, String nextStep, Link... links) {
        return new Concern(rank, badge, subject, detail, nextStep, List.of(links), null);
    }

    Concern resumedBy(String label, String path) {
        return new Concern(rank, badge, subject, detail, nextStep, links, new Link(label, path));
    }

    static String ago(Instant time, Instant now) {
        long seconds = Duration.between(time, now).toSeconds();
        return seconds < 1 ? "just now" : Formats.of(Duration.ofSeconds(seconds)) + " ago";
    }

    boolean hasLinks() {
        return !links.isEmpty();
    }

    Concern withoutLinkTo(String path) {
        List<Link> others =
                links.stream().filter(link -> !link.path().equals(path)).toList();
        return new Concern(rank, badge, subject, detail, nextStep, others, resume);
    }
}
