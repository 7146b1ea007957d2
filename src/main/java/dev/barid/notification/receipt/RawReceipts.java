package dev.barid.notification.receipt;

import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Receipts as they came, which hold addresses. */
@Component
public class RawReceipts {

    private final Folds folds;
    private final EventStore events;

    RawReceipts(Folds folds, EventStore events) {
        this.folds = folds;
        this.events = events;
    }

    /** In the caller's transaction. They are folded first, as an opt-out among them needs its delivery's address. */
    public void forget(List<UUID> deliveries) {
        List<UUID> heardOf = events.of(deliveries).stream()
                .map(event -> event.attempt().work())
                .distinct()
                .toList();
        folds.foldNow(heardOf);
        events.forgetRaw(heardOf);
    }
}
