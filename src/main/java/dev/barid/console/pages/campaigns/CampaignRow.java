package dev.barid.console.pages.campaigns;

import dev.barid.catalog.Tenant;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.notification.status.NotificationView;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/** @param mayControl whether the operator may pause, approve and cancel it */
record CampaignRow(
        Tenant sender,
        NotificationView view,
        NotificationView.CampaignView campaign,
        OutcomeSummary outcome,
        boolean mayControl) {
    String tenant() {
        return sender.name();
    }

    ZoneId zone() {
        return sender.timeZone();
    }

    Badge badge() {
        boolean scheduled = view.state() == NotificationView.State.ACCEPTED
                && (campaign.scheduleAt() != null || campaign.scheduleLocal() != null);
        return scheduled ? new Badge("Scheduled", Badge.Tone.BUSY) : Badge.of(view.state());
    }

    String start() {
        if (held()) {
            return "Once approved";
        }
        String local = campaign.scheduleLocal();
        return local != null
                ? local.replace('T', ' ') + " in each zone"
                : campaign.scheduleAt() == null ? "At once" : Formats.of(campaign.scheduleAt());
    }

    List<Fact> facts() {
        return Fact.list(
                Fact.of("Recipients", campaign.recipients()),
                Fact.of("Dropped file", campaign.file()),
                Fact.of("Accepted", view.acceptedAt()),
                Fact.of("Start", start()),
                Fact.of(
                        "Spread over",
                        campaign.spreadSeconds() == 0 ? null : Duration.ofSeconds(campaign.spreadSeconds())),
                Fact.of("Expiry", view.expireAt()),
                Fact.of("Template version", view.templateVersion()),
                Fact.of("Notification id", view.notificationId()));
    }

    boolean held() {
        return view.state() == NotificationView.State.HELD;
    }

    boolean paused() {
        return view.state() == NotificationView.State.PAUSED;
    }

    boolean active() {
        return view.state() == NotificationView.State.ACCEPTED || view.state() == NotificationView.State.RUNNING;
    }

    boolean open() {
        return held() || paused() || active();
    }
}
