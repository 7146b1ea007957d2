package dev.barid.notification.status;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Channel;
import dev.barid.delivery.CountedState;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import java.util.List;
import java.util.function.Predicate;

/**
 * The shares of deliveries that were accepted, accepted by the provider, delivered and read. A delivery whose outcome
 * is unknown counts as neither success nor failure.
 */
public record DeliveryRates(Rate accepted, Rate providerAccepted, Rate delivered, Rate read) {
    /** @param of the denominator: all deliveries for {@code accepted}, and the accepted deliveries for the others */
    public record Rate(long count, long of, long unknown) {
        /**
         * A lower bound. It is {@code "unknown"}, not 0, when nothing is confirmed and something is still unknown:
         * SMTP, for example, never confirms a delivery.
         */
        @JsonProperty
        public Object rate() {
            return count == 0 && (unknown > 0 || of == 0) ? "unknown" : (double) count / of;
        }

        /** The share of the deliveries whose outcome is known. */
        @JsonProperty
        public double coverage() {
            return of == 0 ? 0 : (double) (of - unknown) / of;
        }
    }

    public static DeliveryRates of(List<DeliveryCount> counts) {
        Predicate<DeliveryCount> isAccepted = count -> count.state() != DeliveryState.SUPPRESSED;
        List<DeliveryCount> accepted = counts.stream().filter(isAccepted).toList();
        Predicate<DeliveryCount> undecided =
                count -> count.state().isPending() || count.reach() == CountedState.Reach.IN_DOUBT;
        Predicate<DeliveryCount> mayHaveArrived =
                undecided.or(count -> count.state() == DeliveryState.PROVIDER_ACCEPTED);
        // Only the inbox knows that a message is unread. On other channels a read may go unreported.
        Predicate<DeliveryCount> mayHaveBeenRead = mayHaveArrived.or(
                count -> count.state() == DeliveryState.DELIVERED && count.channel() != Channel.INBOX);
        return new DeliveryRates(
                rate(counts, isAccepted, count -> false),
                rate(accepted, count -> count.reach() == CountedState.Reach.TAKEN, undecided),
                rate(accepted, count -> count.state().hasArrived(), mayHaveArrived),
                rate(accepted, count -> count.state() == DeliveryState.READ, mayHaveBeenRead));
    }

    private static Rate rate(
            List<DeliveryCount> counts, Predicate<DeliveryCount> reached, Predicate<DeliveryCount> unknown) {
        return new Rate(sum(counts, reached), sum(counts, any -> true), sum(counts, unknown));
    }

    static long sum(List<DeliveryCount> counts, Predicate<DeliveryCount> filter) {
        return counts.stream()
                .filter(filter)
                .mapToLong(DeliveryCount::deliveries)
                .sum();
    }
}
