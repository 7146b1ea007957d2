package dev.barid.notification.status;

import dev.barid.campaign.Campaign;
import dev.barid.campaign.Schedule;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.DeliveryState;
import dev.barid.notification.model.ControlState;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A notification as callers see it.
 *
 * @param expireAt when its last message expires; null until it is approved
 * @param counts deliveries by state, with every state present
 */
public record NotificationView(
        UUID notificationId,
        @Nullable String requestId,
        String notificationType,
        int templateVersion,
        TrafficClass trafficClass,
        State state,
        Instant acceptedAt,
        @Nullable Instant expireAt,
        Map<DeliveryState, Long> counts,
        Progress progress,
        DeliveryRates rates,
        Map<Channel, DeliveryRates> ratesByChannel,
        @Nullable CampaignView campaign) {
    public enum State {
        HELD(ControlState.HELD),
        /** Stored, with no deliveries yet. */
        ACCEPTED(ControlState.ACTIVE),
        RUNNING(ControlState.ACTIVE),
        PAUSED(ControlState.PAUSED),
        /** The hub has no call left to make. Receipts may still change the counts. */
        DONE(ControlState.ACTIVE),
        CANCELLED(ControlState.CANCELLED);

        private final ControlState control;

        State(ControlState control) {
            this.control = control;
        }

        static State of(ControlState control, boolean hasDeliveries, Progress progress) {
            boolean done = hasDeliveries && progress.finished() == progress.total();
            return switch (control) {
                case HELD -> HELD;
                case CANCELLED -> CANCELLED;
                case PAUSED -> done ? DONE : PAUSED;
                case ACTIVE -> done ? DONE : hasDeliveries ? RUNNING : ACCEPTED;
            };
        }

        /** The control states in which a notification can have this state. */
        Stream<ControlState> controls() {
            return this == DONE ? Stream.of(control, ControlState.PAUSED) : Stream.of(control);
        }
    }

    /** @param finished the deliveries for which the hub has no call left to make */
    public record Progress(long total, long finished) {
        static Progress of(Map<DeliveryState, Long> counts) {
            return new Progress(
                    counts.values().stream().mapToLong(Long::longValue).sum(),
                    counts.entrySet().stream()
                            .filter(count -> !count.getKey().isPending())
                            .mapToLong(Map.Entry::getValue)
                            .sum());
        }
    }

    public record CampaignView(
            int recipients,
            @Nullable UUID audienceId,
            @Nullable String file,
            @Nullable Instant scheduleAt,
            @Nullable String scheduleLocal,
            long spreadSeconds) {
        static CampaignView of(Campaign campaign) {
            Schedule schedule = campaign.schedule();
            return new CampaignView(
                    campaign.size(),
                    campaign.ownsAudience() ? null : campaign.audienceId(),
                    campaign.file(),
                    schedule.at(),
                    Objects.toString(schedule.local(), null),
                    schedule.spread().toSeconds());
        }
    }
}
