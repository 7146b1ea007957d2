package dev.barid.notification.status;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.barid.campaign.Campaign;
import dev.barid.campaign.Schedule;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.ScheduledRequestStore;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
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
        @Nullable String key,
        @Nullable String name,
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
    static NotificationView of(
            NotificationStore.Notification notification,
            @Nullable String key,
            @Nullable String name,
            State state,
            List<DeliveryCount> counted,
            @Nullable CampaignView campaign) {
        Map<DeliveryState, Long> found = DeliveryCount.byState(counted);
        var counts = new EnumMap<DeliveryState, Long>(DeliveryState.class);
        Stream.of(DeliveryState.values()).forEach(each -> counts.put(each, found.getOrDefault(each, 0L)));
        return new NotificationView(
                notification.id(),
                notification.requestId(),
                key,
                name,
                notification.type(),
                notification.templateVersion(),
                notification.header().trafficClass(),
                state,
                notification.acceptedAt(),
                state == State.HELD ? null : notification.header().expiresAt(),
                counts,
                Progress.of(counted),
                DeliveryRates.of(counted),
                counted.stream()
                        .collect(groupingBy(DeliveryCount::channel, collectingAndThen(toList(), DeliveryRates::of))),
                campaign);
    }

    public enum State {
        HELD,
        /** Stored, with no deliveries or runs yet. */
        ACCEPTED,
        RUNNING,
        PAUSED,
        /** The hub has no call left to make. Receipts may still change the counts. */
        DONE,
        CANCELLED;

        /** @param makesMore whether its fan-out or a run may still make deliveries */
        static State of(ControlState control, boolean started, boolean makesMore, Progress progress) {
            boolean done = !makesMore && progress.finished() == progress.total();
            return switch (control) {
                case HELD -> HELD;
                case CANCELLED -> CANCELLED;
                case PAUSED -> done ? DONE : PAUSED;
                case ACTIVE -> done ? DONE : started ? RUNNING : ACCEPTED;
            };
        }

        /** The control states in which a notification can have this state. */
        Stream<ControlState> controls() {
            return switch (this) {
                case HELD -> Stream.of(ControlState.HELD);
                case ACCEPTED, RUNNING -> Stream.of(ControlState.ACTIVE);
                case PAUSED -> Stream.of(ControlState.PAUSED);
                case DONE -> Stream.of(ControlState.ACTIVE, ControlState.PAUSED);
                case CANCELLED -> Stream.of(ControlState.CANCELLED);
            };
        }
    }

    /** @param finished the deliveries for which the hub has no call left to make */
    public record Progress(long total, long finished) {
        static Progress of(List<DeliveryCount> counts) {
            return new Progress(
                    DeliveryRates.sum(counts, any -> true),
                    DeliveryRates.sum(counts, count -> !count.state().isPending()));
        }
    }

    public record CampaignView(
            int recipients,
            @Nullable UUID audienceId,
            @Nullable String file,
            @Nullable Instant scheduleAt,
            @Nullable String scheduleLocal,
            long spreadSeconds) {
        static CampaignView of(ScheduledRequestStore.ScheduledRequest request) {
            return new CampaignView(request.recipients(), null, null, request.scheduleAt(), null, 0);
        }

        /** It has no recipients until the topic is read. */
        static CampaignView ofTopic(Schedule schedule) {
            return new CampaignView(
                    0,
                    null,
                    null,
                    schedule.at(),
                    Objects.toString(schedule.local(), null),
                    schedule.spread().toSeconds());
        }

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
