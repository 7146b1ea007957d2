package dev.barid.notification.status;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.delivery.Attempt;
import dev.barid.delivery.AttemptStore;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryListStore;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.delivery.receipt.ReceiptStore;
import dev.barid.delivery.receipt.StoredReceipt;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Page;
import dev.barid.provider.spi.AttemptId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the deliveries of a notification that did not go out or did not arrive, a bounded batch at a time. */
@Component
public class FailureReader {
    public static final Set<DeliveryState> STATES = Set.of(
            DeliveryState.FAILED_PERMANENT,
            DeliveryState.DEAD_LETTER,
            DeliveryState.EXPIRED,
            DeliveryState.UNKNOWN,
            DeliveryState.SUPPRESSED);

    private static final int BATCH_SIZE = 500;

    /** @param code the last that the provider gave, in a receipt or else in a reply */
    public record Cause(
            DeliveryState state,
            StatusReason reason,
            @Nullable String account,
            @Nullable String code) {}

    public record Failed(Delivery delivery, Cause cause) {
        public DeliveryPlan plan() {
            return delivery.plan();
        }
    }

    private final DeliveryListStore lists;
    private final AttemptStore attempts;
    private final ReceiptStore receipts;

    FailureReader(DeliveryListStore lists, AttemptStore attempts, ReceiptStore receipts) {
        this.lists = lists;
        this.attempts = attempts;
        this.receipts = receipts;
    }

    /** Looks through all of the notification's deliveries. No connection is held while the reader runs. */
    public void forEach(UUID notificationId, Consumer<Failed> reader) {
        UUID after = Ids.MIN;
        while (after != null) {
            Page<Delivery> page = lists.ofNotification(notificationId, STATES, new Page.Request(after, BATCH_SIZE));
            Map<UUID, Cause> coded = codedCausesOf(page.data());
            page.data()
                    .forEach(delivery -> reader.accept(
                            new Failed(delivery, coded.getOrDefault(delivery.id(), causeOf(delivery, null, null)))));
            after = page.nextCursor();
        }
    }

    private Map<UUID, Cause> codedCausesOf(List<Delivery> deliveries) {
        Map<UUID, Delivery> called = deliveries.stream()
                .filter(delivery -> delivery.tries().calls() > 0)
                .collect(toMap(Delivery::id, delivery -> delivery));
        if (called.isEmpty()) {
            return Map.of();
        }
        Map<AttemptId, String> receiptCodes = new HashMap<>();
        for (StoredReceipt receipt : receipts.of(called.keySet())) {
            if (receipt.code() != null) {
                receiptCodes.put(receipt.attempt(), receipt.code());
            }
        }
        // A delivery's attempts come in their order, so the last one stays.
        var causes = new HashMap<UUID, Cause>();
        for (Attempt attempt : attempts.of(called.values())) {
            Delivery delivery = requireNonNull(called.get(attempt.id().work()));
            String code = receiptCodes.containsKey(attempt.id()) ? receiptCodes.get(attempt.id()) : attempt.code();
            causes.put(delivery.id(), causeOf(delivery, attempt.account(), code));
        }
        return causes;
    }

    private static Cause causeOf(Delivery delivery, @Nullable String account, @Nullable String code) {
        return new Cause(delivery.state(), requireNonNull(delivery.reason()), code == null ? null : account, code);
    }
}
