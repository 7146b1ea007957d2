package dev.barid.delivery.receipt;

import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Erases the raw bodies of receipts, which hold addresses. */
@Component
public class ReceiptErasure {
    private final ReceiptProcessor receiptProcessor;
    private final ReceiptStore store;

    ReceiptErasure(ReceiptProcessor receiptProcessor, ReceiptStore store) {
        this.receiptProcessor = receiptProcessor;
        this.store = store;
    }

    /** Joins the caller's transaction. Processes the receipts first, as an opt-out among them needs the address. */
    public void eraseRawBodies(List<UUID> deliveries) {
        List<UUID> withReceipts = store.of(deliveries).stream()
                .map(receipt -> receipt.attempt().work())
                .distinct()
                .toList();
        receiptProcessor.processNow(withReceipts);
        store.eraseRawBodies(withReceipts);
    }
}
