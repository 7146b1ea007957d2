package dev.barid.console.pages.campaigns;

import static java.util.Objects.requireNonNullElse;

import dev.barid.campaign.Schedule;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.Durations;
import dev.barid.notification.status.CampaignSummary;
import dev.barid.notification.status.NotificationView;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A campaign, as its page and the list describe it.
 *
 * @param mayControl whether the operator may pause, approve and cancel the campaign
 * @param obstacle why its messages cannot go out now, in a sentence
 */
record CampaignRow(
        Tenant sender,
        CampaignSummary summary,
        OutcomeSummary outcome,
        boolean mayControl,
        @Nullable String obstacle,
        Instant now) {

    /** Its state as a label, and in a sentence or two. */
    record Standing(Badge badge, String sentence) {}

    /** The schedule as its form takes it. What is not set is empty. */
    record ScheduleFields(String at, String local, boolean sendsNow, boolean nextDay, String spread) {}

    NotificationView view() {
        return summary.view();
    }

    NotificationView.CampaignView campaign() {
        return summary.campaign();
    }

    UUID id() {
        return view().notificationId();
    }

    String path() {
        return "/console/campaigns/" + id();
    }

    String tenant() {
        return sender.name();
    }

    ZoneId zone() {
        return sender.timeZone();
    }

    String title() {
        return requireNonNullElse(view().name(), requireNonNullElse(campaign().file(), view().notificationType()));
    }

    String origin() {
        String author = summary.author();
        if (campaign().file() != null) {
            return author == null ? "from a file" : "from a file, approved by " + author;
        }
        return author == null ? "by an application" : "by " + author;
    }

    private long wentOut() {
        return outcome.count(DeliveryState.PROVIDER_ACCEPTED, DeliveryState.DELIVERED, DeliveryState.READ);
    }

    String tally() {
        return Formats.of(wentOut()) + " of " + Formats.count(outcome.total(), "message", "messages") + " went out";
    }

    Standing standing() {
        return switch (view().state()) {
            case HELD -> new Standing(Badge.of(view().state()), "Nothing is sent until someone approves it.");
            case CANCELLED ->
                new Standing(
                        Badge.of(view().state()), tally() + " before it was cancelled. The rest will not be sent.");
            case PAUSED ->
                new Standing(Badge.of(view().state()), tally() + ". The rest wait until it is resumed. " + expiry());
            case DONE -> finished();
            case ACCEPTED, RUNNING -> scheduled() ? awaited() : underWay();
        };
    }

    private Standing finished() {
        long failed = outcome.count(DeliveryState.FAILED_PERMANENT, DeliveryState.DEAD_LETTER, DeliveryState.EXPIRED);
        boolean clean = wentOut() > 0 && failed + outcome.count(DeliveryState.UNKNOWN) == 0;
        return new Standing(
                new Badge(
                        failed > 0 ? "Finished with failures" : "Finished", clean ? Badge.Tone.GOOD : Badge.Tone.WARN),
                tally() + ". Nothing is left to send.");
    }

    private Standing awaited() {
        Instant first = summary.nextDue();
        String start = first == null ? start() : ScheduleForm.inZone(first, zone());
        return new Standing(
                new Badge("Scheduled", Badge.Tone.BUSY), "Nothing has gone out yet. Sending starts on " + start + ".");
    }

    private Standing underWay() {
        if (obstacle != null) {
            return new Standing(
                    new Badge("Held up", Badge.Tone.BAD),
                    tally() + ". The rest go once sending works again. " + expiry());
        }
        Instant next = summary.nextDue();
        // Between two messages of a spread, a campaign is still sending.
        if (summary.anyDue() || (next != null && next.isBefore(now.plusSeconds(60)))) {
            return new Standing(new Badge("Sending", Badge.Tone.BUSY), tally() + " so far.");
        }
        String rest = next == null
                ? "The rest wait for quiet hours to end, for another try or for a later step."
                : "The next are due on " + ScheduleForm.inZone(next, zone()) + ".";
        return new Standing(new Badge("Waiting", Badge.Tone.BUSY), tally() + " so far. " + rest);
    }

    private String expiry() {
        return "The last of them expire on " + Formats.of(summary.header().expiresAt()) + ".";
    }

    private boolean scheduled() {
        Instant first = summary.nextDue();
        return summary.header().campaign()
                ? summary.unstarted() && first != null && first.isAfter(now)
                : view().state() == NotificationView.State.ACCEPTED;
    }

    String start() {
        String local = campaign().scheduleLocal();
        Instant at = campaign().scheduleAt();
        if (held()) {
            return "Once approved";
        }
        return local != null
                ? ScheduleForm.inEachZone(local)
                : at == null ? "At once" : ScheduleForm.inZone(at, zone());
    }

    String startForReader() {
        Instant at = campaign().scheduleAt();
        return at == null ? "" : ScheduleForm.forReader(at, zone());
    }

    ScheduleFields current() {
        Instant at = campaign().scheduleAt();
        long spread = campaign().spreadSeconds();
        return new ScheduleFields(
                at == null
                        ? ""
                        : LocalDateTime.ofInstant(at, zone())
                                .truncatedTo(ChronoUnit.MINUTES)
                                .toString(),
                requireNonNullElse(campaign().scheduleLocal(), ""),
                summary.ifPast() == Schedule.IfPast.SEND_NOW,
                summary.ifPast() == Schedule.IfPast.NEXT_DAY,
                spread == 0 ? "" : Durations.format(Duration.ofSeconds(spread)));
    }

    List<Fact> facts() {
        long spread = campaign().spreadSeconds();
        return Fact.list(
                new Fact("Recipients", campaign().recipients()),
                new Fact(campaign().file() == null ? "Author" : "Approved by", summary.author()),
                new Fact("Created", view().acceptedAt()),
                new Fact("Start", start() + (startForReader().isEmpty() ? "" : " (" + startForReader() + ")")),
                new Fact("Spread over", spread == 0 ? null : Duration.ofSeconds(spread)),
                new Fact("Nothing is sent after", open() ? view().expireAt() : null),
                new Fact("Template version", view().templateVersion()),
                new Fact("Id", id()));
    }

    boolean held() {
        return view().state() == NotificationView.State.HELD;
    }

    boolean paused() {
        return view().state() == NotificationView.State.PAUSED;
    }

    boolean active() {
        return view().state() == NotificationView.State.ACCEPTED || view().state() == NotificationView.State.RUNNING;
    }

    boolean open() {
        return held() || paused() || active();
    }

    boolean mayReschedule() {
        return mayControl && summary.unstarted() && (paused() || (active() && scheduled()));
    }

    /** A copy of a file that waits for approval would go out beside it. */
    boolean mayDuplicate() {
        return mayControl && !held() && view().trafficClass() == TrafficClass.BULK;
    }
}
