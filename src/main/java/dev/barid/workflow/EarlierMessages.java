package dev.barid.workflow;

import dev.barid.catalog.MessageOutcome;
import dev.barid.catalog.SendingRules;
import dev.barid.delivery.Claim;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the messages that a run has made so far.
 *
 * @param mayStillFail they have not all failed, and none has ruled that out
 * @param leftAt when the last of them was sent or, if quiet hours hold it back, may be
 */
public record EarlierMessages(
        Set<MessageOutcome> outcomes,
        boolean mayStillFail,
        @Nullable Instant leftAt) {
    static EarlierMessages of(List<Delivery> deliveries, SendingRules rules) {
        var outcomes = EnumSet.noneOf(MessageOutcome.class);
        if (deliveries.stream().anyMatch(delivery -> delivery.state().hasArrived())) {
            outcomes.add(MessageOutcome.DELIVERED);
        }
        if (deliveries.stream().anyMatch(delivery -> delivery.state() == DeliveryState.READ)) {
            outcomes.add(MessageOutcome.READ);
        }
        boolean canFail = !deliveries.isEmpty() && deliveries.stream().noneMatch(Delivery::rulesOutFallback);
        if (canFail && deliveries.stream().allMatch(delivery -> delivery.hasFailed(rules))) {
            outcomes.add(MessageOutcome.FAILED);
        }
        Instant leftAt = deliveries.stream()
                .flatMap(delivery -> leftAt(delivery).stream())
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new EarlierMessages(outcomes, canFail && !outcomes.contains(MessageOutcome.FAILED), leftAt);
    }

    private static Optional<Instant> leftAt(Delivery delivery) {
        return delivery.reason() == StatusReason.QUIET_HOURS
                ? Optional.ofNullable(delivery.nextAttemptAt())
                : delivery.claim().filter(any -> delivery.mayHaveBeenSent()).map(Claim::at);
    }
}
