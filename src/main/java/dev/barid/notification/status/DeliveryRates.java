package dev.barid.notification.status;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Channel;
import dev.barid.delivery.CountedState;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import java.util.List;
import java.util.function.Predicate;

/** Four facts about a notification's deliveries. Each is known to hold, known not to, or unknown, which is neither. */
public record DeliveryRates(Rate accepted, Rate providerAccepted, Rate delivered, Rate read) {
    /** @param of all deliveries for {@code accepted}, and the accepted ones for the others */
    public record Rate(long count, long of, long unknown) {
        /** The least that it can be. With no evidence for it and some unknown, zero would be a guess. */
        @JsonProperty
        public Object rate() {
            return count == 0 && (unknown > 0 || of == 0) ? "unknown" : (double) count / of;
        }

        /** The share of which it is known either way. */
        @JsonProperty
        public double coverage() {
            return of == 0 ? 0 : (double) (of - unknown) / of;
        }
    }

    public static DeliveryRates of(List<DeliveryCount> counts) {
        Predicate<DeliveryCount> isAccepted = count -> count.state() != DeliveryState.SUPPRESSED;
        List<DeliveryCount> accepted = counts.stream().filter(isAccepted).toList();
        Predicate<DeliveryCount> open =
                count -> count.state().isPending() || count.reach() == CountedState.Reach.IN_DOUBT;
        Predicate<DeliveryCount> mayHaveArrived = open.or(count -> count.state() == DeliveryState.PROVIDER_ACCEPTED);
        // Only the inbox knows that something is unread. Elsewhere a read can go unseen.
        Predicate<DeliveryCount> mayHaveBeenRead = mayHaveArrived.or(
                count -> count.state() == DeliveryState.DELIVERED && count.channel() != Channel.INBOX);
        return new DeliveryRates(
                rate(counts, isAccepted, count -> false),
                rate(accepted, count -> count.reach() == CountedState.Reach.TAKEN, open),
                rate(accepted, count -> count.state().hasArrived(), mayHaveArrived),
                rate(accepted, count -> count.state() == DeliveryState.READ, mayHaveBeenRead));
    }

    private static Rate rate(
            List<DeliveryCount> counts, Predicate<DeliveryCount> holds, Predicate<DeliveryCount> unknown) {
        return new Rate(sum(counts, holds), sum(counts, any -> true), sum(counts, unknown));
    }

    private static long sum(List<DeliveryCount> counts, Predicate<DeliveryCount> which) {
        return counts.stream()
                .filter(which)
                .mapToLong(DeliveryCount::deliveries)
                .sum();
    }
}
