package dev.barid.delivery;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.barid.catalog.Channel;
import java.util.List;
import java.util.Map;

/** How many of a notification's deliveries on one channel are alike. */
public record DeliveryCount(Channel channel, DeliveryState state, CountedState.Reach reach, long deliveries) {
    public static Map<DeliveryState, Long> byState(List<DeliveryCount> counts) {
        return counts.stream().collect(groupingBy(DeliveryCount::state, summingLong(DeliveryCount::deliveries)));
    }
}
