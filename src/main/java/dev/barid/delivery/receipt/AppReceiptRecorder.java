package dev.barid.delivery.receipt;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ReceiptStatus;
import java.util.Collection;
import org.springframework.stereotype.Component;

/** Records receipts that no provider sends: a push arrived or was opened, an inbox message was stored or read. */
@Component
public class AppReceiptRecorder {
    private final ReceiptProcessor receiptProcessor;

    AppReceiptRecorder(ReceiptProcessor receiptProcessor) {
        this.receiptProcessor = receiptProcessor;
    }

    /** Joins the caller's transaction. A repeated report changes nothing. */
    public void record(Collection<AttemptId> attempts, ReceiptStatus status) {
        receiptProcessor.recordFromApp(attempts, status);
    }
}
