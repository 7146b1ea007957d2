package dev.barid.notification.status;

import dev.barid.campaign.Schedule;
import dev.barid.notification.model.NotificationHeader;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A campaign as its operators see it.
 *
 * @param author the operator who sent or approved it
 * @param ifPast what is done in a zone where its local time had passed
 * @param anyDue whether a message waits only for its turn
 * @param nextDue when the next recipient who has no message yet falls due
 * @param unstarted whether no message has been made that could be sent, so that its schedule can still change
 */
public record CampaignSummary(
        NotificationHeader header,
        NotificationView view,
        NotificationView.CampaignView campaign,
        @Nullable String author,
        Schedule.IfPast ifPast,
        boolean anyDue,
        @Nullable Instant nextDue,
        boolean unstarted) {}
