package dev.barid.console;

import dev.barid.catalog.Channel;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.status.NotificationView;
import dev.barid.notification.status.Rates;
import java.util.List;
import java.util.TreeMap;

/** What has become of a notification's deliveries, for the partial of the same name. */
public record Outcome(
        long finished,
        long total,
        String done,
        Bar progress,
        List<StateCount> states,
        List<Share> shares,
        List<OfChannel> channels) {
    public record StateCount(DeliveryState state, Badge badge, long count) {}

    public record Share(String name, String meaning, String rate, String coverage, long count, long of, Bar bar) {
        static Share from(String name, String meaning, Rates.Rate rate) {
            return new Share(
                    name,
                    meaning,
                    rate.rate() instanceof Double known ? Words.percent(known) : rate.of() == 0 ? "–" : "Unknown",
                    Words.percent(rate.coverage()),
                    rate.count(),
                    rate.of(),
                    Bar.EMPTY
                            .plus(Badge.Tone.GOOD, rate.count(), rate.of())
                            .plus("unknown", rate.unknown(), rate.of()));
        }
    }

    public record OfChannel(Channel channel, List<Share> shares) {}

    public static Outcome from(NotificationView view) {
        long total = view.progress().total();
        long finished = view.progress().finished();
        return new Outcome(
                finished,
                total,
                Words.percent(total == 0 ? 0 : (double) finished / total),
                Bar.EMPTY.plus(Badge.Tone.BUSY, finished, total),
                view.counts().entrySet().stream()
                        .filter(count -> count.getValue() > 0)
                        .map(count -> new StateCount(count.getKey(), Badge.of(count.getKey()), count.getValue()))
                        .toList(),
                sharesOf(view.rates()),
                view.ratesByChannel().size() < 2
                        ? List.of()
                        : new TreeMap<>(view.ratesByChannel())
                                .entrySet().stream()
                                        .map(rates -> new OfChannel(rates.getKey(), sharesOf(rates.getValue())))
                                        .toList());
    }

    public Share delivered() {
        return shares.get(2);
    }

    public boolean hasChannels() {
        return !channels.isEmpty();
    }

    static List<Share> sharesOf(Rates rates) {
        return List.of(
                Share.from("Accepted", "are not suppressed", rates.accepted()),
                Share.from("Provider accepted", "were taken by a provider", rates.providerAccepted()),
                Share.from("Delivered", "are known to have arrived", rates.delivered()),
                Share.from("Read", "are known to be read", rates.read()));
    }
}
