package dev.barid.workflow.view;

import dev.barid.delivery.StatusReason;
import dev.barid.workflow.RunState;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run as callers see it. It holds no address and no content.
 *
 * @param step the one that it waits at, from 1; null once it has ended
 * @param digestId the notification of the digest that its event went into
 */
public record RunView(
        UUID runId,
        UUID notificationId,
        int row,
        @Nullable String userId,
        RunState state,
        @Nullable StatusReason statusReason,
        @Nullable Integer step,
        @Nullable Instant wakesAt,
        @Nullable Instant endedAt,
        @Nullable UUID digestId,
        List<StepView> steps) {}
