package dev.barid.notification.receipt;

import dev.barid.provider.AttemptId;
import dev.barid.provider.Refusal;
import dev.barid.provider.Report;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A stored receipt. */
public record Event(
        AttemptId attempt,
        Source source,
        String messageId,
        String status,
        Report report,
        @Nullable Refusal refusal,
        @Nullable String code,
        Instant receivedAt) {
    public enum Source {
        WEBHOOK,
        LOOK_UP,
        APP
    }
}
