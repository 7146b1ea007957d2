package dev.barid.delivery.receipt;

import dev.barid.infra.EnumNames;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import org.springframework.stereotype.Component;

/** Records receipts that no provider sends: a push arrived or was opened, an inbox message was stored or read. */
@Component
public class AppReceiptRecorder {
    private final ReceiptStore store;
    private final ReceiptProcessor receiptProcessor;
    private final Clock clock;

    AppReceiptRecorder(ReceiptStore store, ReceiptProcessor receiptProcessor, Clock clock) {
        this.store = store;
        this.receiptProcessor = receiptProcessor;
        this.clock = clock;
    }

    /** Joins the caller's transaction. A repeated report changes nothing. */
    public void record(Collection<AttemptId> attempts, ReceiptStatus status) {
        if (attempts.isEmpty()) {
            return;
        }
        List<ProviderEvent.Receipt> receipts = attempts.stream()
                .map(attempt -> new ProviderEvent.Receipt(attempt, "", EnumNames.of(status), status, null, null, ""))
                .toList();
        receiptProcessor.enqueue(store.add(receipts, StoredReceipt.Source.APP, clock.instant()));
    }
}
