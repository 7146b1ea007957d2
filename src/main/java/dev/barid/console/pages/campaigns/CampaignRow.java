package dev.barid.console.pages.campaigns;

import dev.barid.api.auth.Operator;
import dev.barid.catalog.Tenant;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.notification.status.NotificationView;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** @param mayControl whether the operator may pause, approve and cancel the campaign */
record CampaignRow(
        Tenant sender,
        NotificationView view,
        NotificationView.CampaignView campaign,
        OutcomeSummary outcome,
        boolean mayControl) {
    /** Empty if the notification is not a campaign. */
    static Optional<CampaignRow> of(Operator operator, Tenant tenant, NotificationView view) {
        boolean mayControl = operator.mayControl(tenant, view.trafficClass());
        return Optional.ofNullable(view.campaign())
                .map(campaign -> new CampaignRow(tenant, view, campaign, OutcomeSummary.from(view), mayControl));
    }

    UUID id() {
        return view.notificationId();
    }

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
        long spread = campaign.spreadSeconds();
        return Fact.list(
                new Fact("Recipients", campaign.recipients()),
                new Fact("Dropped file", campaign.file()),
                new Fact("Accepted", view.acceptedAt()),
                new Fact("Start", start()),
                new Fact("Spread over", spread == 0 ? null : Duration.ofSeconds(spread)),
                new Fact("Expiry", view.expireAt()),
                new Fact("Template version", view.templateVersion()),
                new Fact("Notification id", view.notificationId()));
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
