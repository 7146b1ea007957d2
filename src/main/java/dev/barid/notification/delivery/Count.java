package dev.barid.notification.delivery;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.barid.catalog.Channel;
import java.util.List;
import java.util.Map;

/** How many of a notification's deliveries on one channel are alike. */
public record Count(Channel channel, DeliveryState state, Stage.Reach reach, long deliveries) {
    public static Map<DeliveryState, Long> byState(List<Count> counts) {
        return counts.stream().collect(groupingBy(Count::state, summingLong(Count::deliveries)));
    }
}
