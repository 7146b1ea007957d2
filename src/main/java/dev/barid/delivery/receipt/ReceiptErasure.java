package dev.barid.delivery.receipt;

import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Receipts as they came, which hold addresses. */
@Component
public class ReceiptErasure {

    private final ReceiptProcessor receiptProcessor;
    private final ReceiptStore events;

    ReceiptErasure(ReceiptProcessor receiptProcessor, ReceiptStore events) {
        this.receiptProcessor = receiptProcessor;
        this.events = events;
    }

    /** In the caller's transaction. They are folded first, as an opt-out among them needs its delivery's address. */
    public void eraseRawBodies(List<UUID> deliveries) {
        List<UUID> heardOf = events.of(deliveries).stream()
                .map(receipt -> receipt.attempt().work())
                .distinct()
                .toList();
        receiptProcessor.processNow(heardOf);
        events.eraseRawBodies(heardOf);
    }
}
