package dev.barid.console.chart;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.barid.console.view.Formats;
import dev.barid.delivery.CountedState;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.reporting.ReportCount;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of some messages, with the whole that each rate is a share of.
 *
 * @param sent those that a provider took, whatever came of them
 * @param delivered of those sent through providers that confirm. The others would drag the rate toward zero
 * @param awaitingReceipt those of that rate's whole that may yet be confirmed
 */
public record ReportFigures(Map<ReportedState, Long> byState, long sent, Share delivered, long awaitingReceipt) {
    /** @param whole zero if there is no rate to tell */
    public record Share(long count, long whole) {
        public String percent() {
            return whole == 0 ? "–" : Formats.percent((double) count / whole);
        }

        long perMille() {
            return whole == 0 ? 0 : (1_000 * count + whole - 1) / whole;
        }
    }

    /** @param link null if the reader may not open the feed, or there is nothing to see */
    public record Count(
            String label, String kind, long count, @Nullable String link) {}

    /** @param counts split by provider */
    public static ReportFigures of(List<ReportCount> counts) {
        var byState = new EnumMap<ReportedState, Long>(ReportedState.class);
        counts.forEach(each -> byState.merge(
                ReportedState.of(each.count().state()), each.count().deliveries(), Long::sum));
        List<ReportCount> confirmable = counts.stream()
                .collect(groupingBy(each ->
                        Objects.toString(each.group().provider()) + each.count().channel()))
                .values()
                .stream()
                .filter(ReportFigures::confirms)
                .flatMap(List::stream)
                .toList();
        var delivered = new Share(
                sum(confirmable, count -> count.state().hasArrived()), sum(confirmable, ReportFigures::isSent));
        return new ReportFigures(
                byState, sum(counts, ReportFigures::isSent), delivered, sum(confirmable, ReportFigures::isUnconfirmed));
    }

    /**
     * What a provider confirms depends on its settings and on the route, so its own figures have to tell. An opened
     * message tells nothing, as the application may have reported it.
     */
    private static boolean confirms(List<ReportCount> counts) {
        return sum(counts, count -> count.state() == DeliveryState.DELIVERED) > 0
                || sum(counts, ReportFigures::isUnconfirmed) == 0;
    }

    private static boolean isSent(DeliveryCount count) {
        return count.reach() == CountedState.Reach.TAKEN;
    }

    private static boolean isUnconfirmed(DeliveryCount count) {
        return count.state() == DeliveryState.PROVIDER_ACCEPTED;
    }

    private static long sum(List<ReportCount> counts, Predicate<DeliveryCount> wanted) {
        return counts.stream()
                .map(ReportCount::count)
                .filter(wanted)
                .mapToLong(DeliveryCount::deliveries)
                .sum();
    }

    public long count(ReportedState state) {
        return byState.getOrDefault(state, 0L);
    }

    public long messages() {
        return byState.values().stream().mapToLong(Long::longValue).sum();
    }

    public Share sentShare() {
        return new Share(sent, messages());
    }

    /** Those that the delivery rate leaves out. */
    public long unconfirmable() {
        return sent - delivered.whole();
    }

    /** Of those tried, which are all but the waiting and those deliberately not sent. */
    public Share failed() {
        return new Share(
                count(ReportedState.FAILED), messages() - count(ReportedState.WAITING) - count(ReportedState.NOT_SENT));
    }

    /** Of those sent. Few channels report an opening, so none is not a rate of zero. */
    public Share opened() {
        long opened = count(ReportedState.OPENED);
        return new Share(opened, opened == 0 ? 0 : sent);
    }

    /** The states that some message is in. */
    public List<ReportedState> states() {
        return Stream.of(ReportedState.values())
                .filter(state -> count(state) > 0)
                .toList();
    }

    /** @param feed the link to all these messages; null if the reader may not open it */
    public List<Count> counts(List<ReportedState> states, @Nullable String feed) {
        return states.stream()
                .map(state -> new Count(
                        state.label(),
                        state.kind(),
                        count(state),
                        feed == null || count(state) == 0 ? null : feed + state.feedFilter()))
                .toList();
    }

    String inWords() {
        String failureRate = failed().count() == 0 ? "" : " · failure rate " + failed().percent();
        return states().stream()
                .map(state -> Formats.of(count(state)) + " " + state.label().toLowerCase(Locale.ROOT))
                .collect(joining(" · ", "", failureRate));
    }
}
