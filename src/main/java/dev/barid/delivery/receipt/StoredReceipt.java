package dev.barid.delivery.receipt;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record StoredReceipt(
        AttemptId attempt,
        Source source,
        String messageId,
        String providerStatus,
        ReceiptStatus status,
        @Nullable Refusal refusal,
        @Nullable String code,
        Instant receivedAt) {
    public enum Source {
        WEBHOOK,
        LOOK_UP,
        APP
    }
}
