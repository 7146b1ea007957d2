package dev.barid.delivery.receipt;

import dev.barid.infra.EnumNames;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import org.springframework.stereotype.Component;

/** What no provider reports: that a push arrived or was opened, and that an inbox message was stored or read. */
@Component
public class AppReceiptRecorder {
    private final ReceiptStore events;
    private final ReceiptProcessor receiptProcessor;
    private final Clock clock;

    AppReceiptRecorder(ReceiptStore events, ReceiptProcessor receiptProcessor, Clock clock) {
        this.events = events;
        this.receiptProcessor = receiptProcessor;
        this.clock = clock;
    }

    /** In the caller's transaction. One that was reported before changes nothing. */
    public void record(Collection<AttemptId> attempts, ReceiptStatus status) {
        if (attempts.isEmpty()) {
            return;
        }
        List<ProviderEvent.Receipt> receipts = attempts.stream()
                .map(attempt -> new ProviderEvent.Receipt(attempt, "", EnumNames.of(status), status, null, null, ""))
                .toList();
        receiptProcessor.enqueue(
                ReceiptStore.Added.deliveriesOf(events.add(receipts, StoredReceipt.Source.APP, clock.instant())));
    }
}
