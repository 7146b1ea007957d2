package dev.barid.notification.status;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.notification.Control;
import dev.barid.notification.campaign.Campaign;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.policy.Schedule;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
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
        Rates rates,
        Map<Channel, Rates> ratesByChannel,
        @Nullable CampaignView campaign) {
    public enum State {
        HELD(Control.HELD),
        /** Stored, and no delivery is made yet. */
        ACCEPTED(Control.ACTIVE),
        RUNNING(Control.ACTIVE),
        PAUSED(Control.PAUSED),
        /** The hub has no call left to make. Receipts may still change the counts. */
        DONE(Control.ACTIVE),
        CANCELLED(Control.CANCELLED);

        private final Control control;

        State(Control control) {
            this.control = control;
        }

        static State of(Control control, boolean anyMade, Progress progress) {
            boolean done = anyMade && progress.finished() == progress.total();
            return switch (control) {
                case HELD -> HELD;
                case CANCELLED -> CANCELLED;
                case PAUSED -> done ? DONE : PAUSED;
                case ACTIVE -> done ? DONE : anyMade ? RUNNING : ACCEPTED;
            };
        }

        /** Those that it can follow from. */
        Stream<Control> controls() {
            return this == DONE ? Stream.of(control, Control.PAUSED) : Stream.of(control);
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
