package dev.barid.notification.status;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.Attempt;
import dev.barid.delivery.Claim;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.delivery.receipt.StoredReceipt;
import dev.barid.infra.EnumNames;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A delivery as callers see it. It holds no address and no content. */
public record DeliveryView(
        UUID deliveryId,
        UUID notificationId,
        int row,
        @Nullable String userId,
        Channel channel,
        TrafficClass trafficClass,
        DeliveryState state,
        @Nullable StatusReason statusReason,
        int version,
        @Nullable String provider,
        @Nullable String providerMessageId,
        int attemptCount,
        @Nullable Instant nextAttemptAt,
        @Nullable UUID fallbackOf,
        @Nullable UUID fallbackId) {
    public record Detail(@JsonUnwrapped DeliveryView delivery, List<AttemptView> attempts, List<EventView> events) {}

    /** @param outcome null while no result is on record */
    public record AttemptView(
            int number,
            String provider,
            Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String outcome,
            @Nullable String providerCode,
            boolean possiblySent) {
        static AttemptView of(Attempt attempt) {
            return new AttemptView(
                    attempt.id().number(),
                    attempt.account(),
                    attempt.startedAt(),
                    attempt.endedAt(),
                    attempt.outcome(),
                    attempt.code(),
                    attempt.possiblySent());
        }

        static AttemptView inFlight(int number, Claim claim) {
            return new AttemptView(number, claim.account(), claim.at(), null, null, null, true);
        }
    }

    public record EventView(
            int attempt,
            String type,
            String providerStatus,
            @Nullable String providerCode,
            String source,
            Instant receivedAt) {
        static EventView of(StoredReceipt receipt) {
            return new EventView(
                    receipt.attempt().number(),
                    EnumNames.of(receipt.status()),
                    receipt.providerStatus(),
                    receipt.code(),
                    EnumNames.of(receipt.source()),
                    receipt.receivedAt());
        }
    }

    static DeliveryView of(Delivery delivery) {
        DeliveryPlan plan = delivery.plan();
        return new DeliveryView(
                plan.id(),
                plan.header().notificationId(),
                plan.row(),
                plan.userId(),
                plan.channel(),
                plan.header().trafficClass(),
                delivery.state(),
                delivery.reason(),
                delivery.version(),
                delivery.claim().map(Claim::account).orElse(null),
                delivery.providerMessageId(),
                delivery.tries().calls(),
                delivery.nextAttemptAt(),
                plan.fallbackOf(),
                delivery.fallbackId());
    }
}
