package dev.barid.console.view;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Channel;
import dev.barid.delivery.DeliveryState;
import dev.barid.notification.status.DeliveryRates;
import dev.barid.notification.status.NotificationView;
import java.util.List;

/** What has become of a notification's deliveries, for the partial {@code outcome}. */
public record OutcomeSummary(
        long finished,
        long total,
        String done,
        StackedBar progress,
        List<StateCount> states,
        List<RateFigure> shares,
        List<ChannelRates> channels) {
    public record StateCount(DeliveryState state, Badge badge, long count) {}

    public record RateFigure(
            String name, String meaning, String rate, String coverage, long count, long of, StackedBar bar) {
        static RateFigure from(String name, String meaning, DeliveryRates.Rate rate) {
            return new RateFigure(
                    name,
                    meaning,
                    rate.rate() instanceof Double known ? Formats.percent(known) : rate.of() == 0 ? "–" : "Unknown",
                    Formats.percent(rate.coverage()),
                    rate.count(),
                    rate.of(),
                    StackedBar.EMPTY
                            .plus(Badge.Tone.GOOD, rate.count(), rate.of())
                            .plus("unknown", rate.unknown(), rate.of()));
        }
    }

    public record ChannelRates(Channel channel, List<RateFigure> shares) {}

    public static OutcomeSummary from(NotificationView view) {
        long total = view.progress().total();
        long finished = view.progress().finished();
        List<ChannelRates> channels = view.ratesByChannel().entrySet().stream()
                .map(rates -> new ChannelRates(rates.getKey(), sharesOf(rates.getValue())))
                .sorted(comparing(ChannelRates::channel))
                .toList();
        return new OutcomeSummary(
                finished,
                total,
                Formats.percent(total == 0 ? 0 : (double) finished / total),
                StackedBar.EMPTY.plus(Badge.Tone.BUSY, finished, total),
                view.counts().entrySet().stream()
                        .filter(count -> count.getValue() > 0)
                        .map(count -> new StateCount(count.getKey(), Badge.of(count.getKey()), count.getValue()))
                        .toList(),
                sharesOf(view.rates()),
                channels);
    }

    public RateFigure delivered() {
        return shares.get(2);
    }

    public boolean hasSeveralChannels() {
        return channels.size() > 1;
    }

    public static List<RateFigure> sharesOf(DeliveryRates rates) {
        return List.of(
                RateFigure.from("Accepted", "are not suppressed", rates.accepted()),
                RateFigure.from("Provider accepted", "were taken by a provider", rates.providerAccepted()),
                RateFigure.from("Delivered", "are known to have arrived", rates.delivered()),
                RateFigure.from("Read", "are known to be read", rates.read()));
    }
}
