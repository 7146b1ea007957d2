package dev.barid.console.view;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Channel;
import dev.barid.delivery.DeliveryState;
import dev.barid.notification.status.DeliveryRates;
import dev.barid.notification.status.NotificationView;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** What has become of a notification's messages, for the partials {@code outcome} and {@code breakdown}. Every share is of all of them. */
public record OutcomeSummary(
        UUID notificationId,
        long finished,
        long total,
        StackedBar bar,
        List<StateCount> states,
        List<ChannelCounts> channels) {

    private static final List<DeliveryState> ORDER = List.of(
            DeliveryState.READ,
            DeliveryState.DELIVERED,
            DeliveryState.PROVIDER_ACCEPTED,
            DeliveryState.FAILED_PERMANENT,
            DeliveryState.DEAD_LETTER,
            DeliveryState.EXPIRED,
            DeliveryState.UNKNOWN,
            DeliveryState.SUPPRESSED,
            DeliveryState.SENDING,
            DeliveryState.QUEUED,
            DeliveryState.PLANNED);

    public record StateCount(DeliveryState state, Badge badge, String meaning, long count, String share) {}

    public record ChannelCounts(Channel channel, String channelName, long messages, String arrived) {}

    public static OutcomeSummary from(NotificationView view) {
        long total = view.progress().total();
        var states = new ArrayList<StateCount>();
        StackedBar bar = StackedBar.EMPTY;
        for (DeliveryState state : ORDER) {
            long count = view.counts().getOrDefault(state, 0L);
            if (count > 0) {
                // What still waits is the bar's empty rest, and so has no colour.
                Badge badge =
                        state.isPending() ? new Badge(Badge.of(state).label(), Badge.Tone.PLAIN) : Badge.of(state);
                states.add(
                        new StateCount(state, badge, meaningOf(state), count, Formats.percent((double) count / total)));
                bar = state.isPending() ? bar : bar.plus(badge.tone(), count, total);
            }
        }
        List<ChannelCounts> channels = view.ratesByChannel().entrySet().stream()
                .map(each -> countsOf(each.getKey(), each.getValue()))
                .sorted(comparing(ChannelCounts::channel))
                .toList();
        return new OutcomeSummary(view.notificationId(), view.progress().finished(), total, bar, states, channels);
    }

    private static ChannelCounts countsOf(Channel channel, DeliveryRates rates) {
        DeliveryRates.Rate delivered = rates.delivered();
        String arrived = delivered.count() == 0 && delivered.unknown() > 0
                ? "none confirmed as delivered"
                : Formats.of(delivered.count()) + " confirmed as delivered";
        return new ChannelCounts(
                channel, SampleMessage.nameOf(channel), rates.accepted().of(), arrived);
    }

    private static String meaningOf(DeliveryState state) {
        return switch (state) {
            case PLANNED, QUEUED -> "Yet to be sent.";
            case SENDING -> "Being handed to the provider.";
            case PROVIDER_ACCEPTED ->
                "The provider took them, and has not confirmed that they arrived. Some never confirm.";
            case DELIVERED -> "Confirmed to have arrived.";
            case READ -> "Arrived, and known to be opened.";
            case UNKNOWN -> "May or may not have gone out.";
            case SUPPRESSED -> "Left out on purpose, such as for an opt-out or a cancellation.";
            case EXPIRED -> "Their time ran out before they could be sent.";
            case FAILED_PERMANENT -> "Refused, or could not be delivered.";
            case DEAD_LETTER -> "Every try failed. An administrator can send them again.";
        };
    }

    public long count(DeliveryState... wanted) {
        return states.stream()
                .filter(each -> List.of(wanted).contains(each.state()))
                .mapToLong(StateCount::count)
                .sum();
    }

    public boolean hasSeveralChannels() {
        return channels.size() > 1;
    }
}
