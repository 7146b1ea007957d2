package dev.barid.workflow;

import dev.barid.catalog.MessageOutcome;
import dev.barid.catalog.SendingRules;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the messages that a run has made so far.
 *
 * @param mayStillFail they have not all failed, and none has ruled that out
 * @param heldUntil when the last one that waits for the end of quiet hours may go
 */
public record EarlierMessages(
        Set<MessageOutcome> outcomes,
        boolean mayStillFail,
        @Nullable Instant heldUntil) {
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
        Instant heldUntil = deliveries.stream()
                .filter(delivery -> delivery.reason() == StatusReason.QUIET_HOURS)
                .map(Delivery::nextAttemptAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new EarlierMessages(outcomes, canFail && !outcomes.contains(MessageOutcome.FAILED), heldUntil);
    }
}
