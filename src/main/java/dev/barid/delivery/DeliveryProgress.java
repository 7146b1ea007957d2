package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.retry.AccountWaits;
import dev.barid.queue.retry.AttemptCounts;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How far a delivery has come: all that history keeps of it and that can change. Null stands for none, zero or false. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record DeliveryProgress(
        @JsonProperty("state") DeliveryState state,
        @JsonProperty("status_reason") @Nullable StatusReason reason,
        @JsonProperty("version") int version,
        @JsonProperty("accounts") @Nullable String accounts,
        @JsonProperty("account") @Nullable String account,
        @JsonProperty("sender") @Nullable String sender,
        @JsonProperty("content_hash") @Nullable String contentHash,
        @JsonProperty("claimed_at") @Nullable Instant claimedAt,
        @JsonProperty("provider_message_id") @Nullable String providerMessageId,
        @JsonProperty("calls") @Nullable Integer calls,
        @JsonProperty("faults") @Nullable Integer faults,
        @JsonProperty("incidents") @Nullable Integer incidents,
        @JsonProperty("drops") @Nullable Integer drops,
        @JsonProperty("maybe_sent") @Nullable Boolean maybeSent,
        @JsonProperty("soft_failed") @Nullable Boolean softFailed,
        @JsonProperty("waits") @Nullable AccountWaits waits,
        @JsonProperty("watch_until") @Nullable Instant watchUntil,
        @JsonProperty("fallback_id") @Nullable UUID fallbackId) {

    /** That of a delivery which has only just been made. */
    static final DeliveryProgress NONE = new DeliveryProgress(
            DeliveryState.PLANNED,
            null,
            0,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null);

    static DeliveryProgress of(Delivery delivery) {
        Claim claim = delivery.claim;
        // The accounts of a pending delivery are its work's route.
        boolean accountsAreKnown = delivery.state.isPending()
                || (claim != null && delivery.accounts.equals(AccountOrder.only(claim.account())));
        return new DeliveryProgress(
                delivery.state,
                delivery.reason,
                delivery.version,
                accountsAreKnown ? null : delivery.accounts.toString(),
                claim == null ? null : claim.account(),
                claim == null ? null : claim.sender(),
                claim == null ? null : claim.contentHash(),
                claim == null ? null : claim.at(),
                delivery.providerMessageId,
                nullIfZero(delivery.tries.calls()),
                nullIfZero(delivery.tries.faults()),
                nullIfZero(delivery.tries.incidents()),
                nullIfZero(delivery.drops),
                delivery.tries.maybeSent() ? true : null,
                delivery.softFailed ? true : null,
                delivery.waits.until().isEmpty() ? null : delivery.waits,
                delivery.receiptWait == null ? null : delivery.receiptWait.until(),
                delivery.fallbackId);
    }

    private static @Nullable Integer nullIfZero(int count) {
        return count == 0 ? null : count;
    }

    /** @param route the accounts of its work, if it is pending */
    Delivery restore(DeliveryPlan plan, @Nullable AccountOrder route, @Nullable Instant lookUpAt) {
        var delivery = new Delivery(
                plan,
                route != null
                        ? route
                        : AccountOrder.parse(accounts != null ? accounts : requireNonNullElse(account, "")));
        delivery.state = state;
        delivery.reason = reason;
        delivery.version = version;
        delivery.claim = account == null
                ? null
                : new Claim(account, requireNonNull(sender), contentHash, requireNonNull(claimedAt));
        delivery.providerMessageId = providerMessageId;
        delivery.tries = new AttemptCounts(
                requireNonNullElse(calls, 0),
                requireNonNullElse(faults, 0),
                requireNonNullElse(incidents, 0),
                requireNonNullElse(maybeSent, false),
                null);
        delivery.drops = requireNonNullElse(drops, 0);
        delivery.softFailed = requireNonNullElse(softFailed, false);
        delivery.waits = requireNonNullElse(waits, AccountWaits.NONE);
        delivery.receiptWait = watchUntil == null ? null : new ReceiptWait(watchUntil, lookUpAt);
        delivery.fallbackId = fallbackId;
        return delivery;
    }

    /** Whether operators or incidents look for deliveries like it, which only {@code delivery_state} has indexes for. */
    boolean isListed() {
        return state == DeliveryState.DEAD_LETTER
                || state == DeliveryState.UNKNOWN
                || (state == DeliveryState.FAILED_PERMANENT && reason == StatusReason.REJECTED);
    }
}
