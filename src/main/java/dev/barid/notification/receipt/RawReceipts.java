package dev.barid.notification.receipt;

import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Receipts as they came, which hold addresses. */
@Component
public class RawReceipts {

    private final Receipts receipts;
    private final EventStore events;

    RawReceipts(Receipts receipts, EventStore events) {
        this.receipts = receipts;
        this.events = events;
    }

    /** In the caller's transaction. They are folded first, as an opt-out among them needs its delivery's address. */
    public void forget(List<UUID> deliveries) {
        List<UUID> heardOf = events.of(deliveries).stream()
                .map(event -> event.attempt().work())
                .distinct()
                .toList();
        receipts.foldNow(heardOf);
        events.forgetRaw(heardOf);
    }
}
