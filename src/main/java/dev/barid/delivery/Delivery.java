package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Params;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.policy.PolicyDecision;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.Lease;
import dev.barid.queue.retry.AccountWaits;
import dev.barid.queue.retry.AttemptCounts;
import dev.barid.queue.retry.RetryPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.Range;
import org.jspecify.annotations.Nullable;

/** One message to one recipient on one channel, and every move that it can make. {@link DeliveryUnitOfWork} commits them. */
public final class Delivery implements Cloneable {
    private static final Range<Duration> HISTORY_RETRY = Range.of(Duration.ofSeconds(2), Duration.ofMinutes(1));

    private DeliveryPlan plan;

    // Package-private for the store, which reads and writes them as they are.
    DeliveryState state = DeliveryState.PLANNED;

    @Nullable
    StatusReason reason;

    AccountOrder accounts;
    AttemptCounts tries = AttemptCounts.NONE;
    AccountWaits waits = AccountWaits.NONE;

    /** How often a provider took it and then reported that it had not sent it. */
    int drops;

    /** Null unless it is being sent. */
    @Nullable
    Lease lease;

    /** Null when it is ready now. */
    @Nullable
    Instant nextAttemptAt;

    @Nullable
    Claim claim;

    @Nullable
    String providerMessageId;

    @Nullable
    ReceiptWait receiptWait;
    /** Until when it may not be sent, if that has changed since it was read. */
    private @Nullable Instant heldUntil;

    @Nullable
    UUID fallbackId;
    /** The secret {@link Params}, until nothing can be sent any more. */
    @Nullable
    Encrypted secrets;
    /** Entered a state that waits for a receipt since it was read. */
    boolean needsWatch;

    /** As it was last written. Null for a new one that no campaign has counted on. */
    @Nullable
    CountedState saved;

    @Nullable
    StatusReason savedReason;

    /** How often its tenant has been sent an event about it. */
    int version;

    /** Of its recipient's other addresses, by which an erasure must find it too. */
    List<String> otherHashes = List.of();

    /** Its place among the deliveries with its ordering key. */
    @Nullable
    Long place;

    /** Its failure suggests that its address is dead. */
    boolean softFailed;

    /** Those that history does not have yet, at most one of each number. */
    List<Attempt> unwrittenAttempts = List.of();

    /** Made by a run, or by the timer of a scheduled request, so its wait does not count from the request's acceptance. */
    boolean scheduled;

    /** It is new, and its campaign's timer stands in for its own expiry. */
    boolean expiresWithCampaign;

    /** Empty unless it has expired since it was read. History keeps them. */
    List<WaitCause> expiryCauses = List.of();

    /** Whether it has a row in the work queue. */
    boolean hasWork;

    /** What history says of it. Null until its first outcome is written. */
    @Nullable
    DeliveryProgress inHistory;

    /** History is behind, because a worker was down when it was last saved. */
    boolean awaitsHistory;

    Delivery(DeliveryPlan plan, AccountOrder accounts) {
        this.plan = plan;
        this.accounts = accounts;
    }

    /** Shares nothing that can change, as each field holds a value. */
    Delivery copy() {
        try {
            return (Delivery) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    static Set<UUID> notificationsOf(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(delivery -> delivery.plan.header().notificationId())
                .collect(toSet());
    }

    public DeliveryPlan plan() {
        return plan;
    }

    public UUID id() {
        return plan.id();
    }

    public DeliveryState state() {
        return state;
    }

    public @Nullable StatusReason reason() {
        return reason;
    }

    public AttemptCounts tries() {
        return tries;
    }

    public @Nullable Instant nextAttemptAt() {
        return isParked() ? null : nextAttemptAt;
    }

    public Optional<Claim> claim() {
        return Optional.ofNullable(claim);
    }

    public @Nullable String providerMessageId() {
        return providerMessageId;
    }

    public @Nullable UUID fallbackId() {
        return fallbackId;
    }

    /** Ends it unsent. That is a promise, so one with a call that may have arrived ends unknown instead. */
    public void stop(StatusReason why) {
        DeliveryState unsent = why == StatusReason.EXPIRED ? DeliveryState.EXPIRED : DeliveryState.SUPPRESSED;
        moveTo(tries.maybeSent() ? DeliveryState.UNKNOWN : unsent, why);
    }

    void obey(PolicyDecision decision) {
        Instant until = decision.deferUntil();
        if (until == null) {
            stop(StatusReason.of(decision.reason()));
        } else {
            moveTo(DeliveryState.PLANNED, StatusReason.of(decision.reason()));
            nextAttemptAt = until;
            heldUntil = until;
        }
    }

    /** Waits to be woken, or for its expiry. */
    void park(StatusReason why) {
        moveTo(DeliveryState.PLANNED, why);
        nextAttemptAt = plan.header().expiresAt();
        heldUntil = nextAttemptAt;
    }

    void wake(Instant now) {
        makeReady();
        heldUntil = now;
    }

    public Optional<Instant> heldUntil() {
        return Optional.ofNullable(heldUntil);
    }

    /** A reason that only explained a wait ends with it. */
    void makeReady() {
        moveTo(DeliveryState.PLANNED, isParked() || reason == StatusReason.QUIET_HOURS ? null : reason);
        receiptWait = null;
    }

    /** Starts again at the best of these, once any {@code Retry-After} has passed. */
    void reassign(AccountOrder serving, Instant now) {
        retry(serving, Duration.ZERO, now);
    }

    /** The delay comes on top of a {@code Retry-After}, or all who were told the same time would return together. */
    private void retry(AccountOrder order, Duration delay, Instant now) {
        Instant at = waits.firstChance(order, now).plus(delay);
        accounts = waits.arrange(order, at, plan.header().expiresAt());
        nextAttemptAt = at.isAfter(now) ? at : null;
    }

    /** Goes on without an account that cannot carry it. With no other, it is a dead letter. */
    void ruleOut(String account, AccountOrder serving, Instant now) {
        Instant expiry = plan.header().expiresAt();
        waits = waits.with(account, expiry);
        if (!serving.isEmpty() && waits.firstChance(serving, now).isBefore(expiry)) {
            moveTo(DeliveryState.PLANNED, StatusReason.NO_ROUTE);
            retry(serving, Duration.ZERO, now);
        } else {
            setAside(StatusReason.NO_ROUTE);
        }
    }

    void setAside(StatusReason why) {
        moveTo(DeliveryState.DEAD_LETTER, why);
    }

    /** Whether it still has all that another call needs: time, its recipient and its secrets. */
    boolean canBeSentAgain(TypeSnapshot snapshot, Instant now) {
        return !hasExpired(now)
                && plan.addressHash() != null
                && (secrets != null
                        || snapshot.params().byName().values().stream().noneMatch(ParamSpec::secret));
    }

    /** Takes back an end that its last call seemed to be, now that the call is known to have sent nothing. */
    void reopen(boolean dropped) {
        drops += dropped ? 1 : 0;
        state = DeliveryState.PLANNED;
        providerMessageId = null;
        receiptWait = null;
        needsWatch = false;
    }

    /** Puts a retry off for as long as it takes to ask the provider whether the last call was sent after all. */
    void lookUpBeforeRetry(Instant now) {
        receiptWait = ReceiptWait.beforeRetry(now);
        nextAttemptAt = Collections.max(List.of(receiptWait.until(), requireNonNullElse(nextAttemptAt, now)));
    }

    /** A call is counted from its claim on, as a crash leaves unknown whether it was made. */
    void claimed(Lease under, String sender) {
        state = DeliveryState.SENDING;
        lease = under;
        claim = new Claim(under.account(), sender, null, under.claimedAt());
        tries = tries.plusCalls(1);
    }

    /** A result that comes after its lease ran out replaces what was assumed then. */
    void addAttempt(Attempt attempt) {
        unwrittenAttempts = unwrittenAttempts.isEmpty()
                ? List.of(attempt)
                : Stream.concat(
                                unwrittenAttempts.stream()
                                        .filter(other -> !other.id().equals(attempt.id())),
                                Stream.of(attempt))
                        .toList();
    }

    boolean wasLastClaimedBy(Lease given) {
        return claim != null && claim.at().equals(given.claimedAt());
    }

    void accepted(@Nullable String messageId) {
        providerMessageId = messageId;
        moveTo(DeliveryState.PROVIDER_ACCEPTED, null);
    }

    void refused(Refusal refusal) {
        if (refusal == Refusal.OPTED_OUT) {
            stop(StatusReason.OPTED_OUT);
        } else {
            moveTo(DeliveryState.FAILED_PERMANENT, StatusReason.of(refusal));
        }
    }

    /** The claim counted a call that was never made. */
    void withheld() {
        tries = tries.plusCalls(-1);
        if (tries.calls() == 0) {
            claim = null;
        }
        makeReady();
    }

    void failed(Failure failure, AttemptCounts counted, RetryPolicy.Next next, Instant now) {
        tries = counted;
        StatusReason why = StatusReason.of(failure);
        if (next instanceof RetryPolicy.Retry retry) {
            moveTo(DeliveryState.PLANNED, why);
            retry(retry.accounts(), Duration.between(now, retry.at()), now);
        } else {
            moveTo(next instanceof RetryPolicy.GiveUp ? DeliveryState.DEAD_LETTER : DeliveryState.UNKNOWN, why);
        }
    }

    /** Takes the state that its receipts add up to. That also cancels a retry. */
    public void applyReceipts(ReceiptSummary summary) {
        tries = tries.withMaybeSent(summary.othersMayHaveArrived());
        // An app's report knows no message id.
        providerMessageId = "".equals(summary.messageId()) ? providerMessageId : summary.messageId();
        if (summary.state() != state || summary.reason() != null) {
            moveTo(summary.state(), summary.reason());
        }
    }

    /** Acts on the due times that have passed, other than the look-up's. */
    void review(Instant now) {
        if (state == DeliveryState.PLANNED && hasExpired(now)) {
            stop(StatusReason.EXPIRED);
        } else if (nextAttemptAt != null && !nextAttemptAt.isAfter(now)) {
            makeReady();
        } else {
            endWaitIfOver(now);
        }
    }

    private void endWaitIfOver(Instant now) {
        if (receiptWait != null && !receiptWait.until().isAfter(now)) {
            receiptWait = null;
            reason = state == DeliveryState.PROVIDER_ACCEPTED ? StatusReason.DELIVERY_UNKNOWN : reason;
        }
    }

    /** Where no callback is to tell of it, the end of the wait for a receipt follows from the time, with no write. */
    void endWaitUnannounced(Instant now) {
        StatusReason before = reason;
        endWaitIfOver(now);
        version += reason == before ? 0 : 1;
    }

    boolean isLookUpDue(Instant now) {
        return receiptWait != null
                && receiptWait.lookUpAt() != null
                && !receiptWait.lookUpAt().isAfter(now);
    }

    /** Keeps its state, and nothing that names or reaches its recipient. */
    void erase(Encrypted nobody) {
        plan = plan.erased(nobody);
        otherHashes = List.of();
        secrets = null;
        claim = claim == null ? null : claim.withContentHash(null);
        receiptWait = receiptWait == null ? null : new ReceiptWait(receiptWait.until(), null);
    }

    void scheduleNextLookUp(Instant now) {
        receiptWait =
                requireNonNull(receiptWait).afterLookUp(requireNonNull(claim).at(), now);
    }

    /** One that may have arrived stays with the account that may have it, unless the type accepts a duplicate. */
    void replay(AccountOrder serving, SendingRules rules, Instant now) {
        tries = tries.forReplay();
        waits = waits.endingBefore(plan.header().expiresAt());
        moveTo(DeliveryState.PLANNED, null);
        if (hasExpired(now)) {
            stop(StatusReason.EXPIRED);
        } else if (!tries.maybeSent() || rules.repeatsUnknown()) {
            reassign(serving, now);
        }
    }

    void giveUp(StatusReason why) {
        moveTo(tries.maybeSent() ? DeliveryState.UNKNOWN : DeliveryState.FAILED_PERMANENT, why);
    }

    /** It has arrived, or was held back on purpose. */
    public boolean rulesOutFallback() {
        return state.hasArrived() || (!state.isPending() && reason != null && reason.endsFallback());
    }

    /** For good, as far as its type is concerned. */
    public boolean hasFailed(SendingRules rules) {
        boolean ended = !state.isPending() && state != DeliveryState.PROVIDER_ACCEPTED && !state.hasArrived();
        return ended && (!tries.maybeSent() || rules.repeatsUnknown());
    }

    public boolean mayHaveBeenSent() {
        return state == DeliveryState.SENDING || tries.maybeSent() || stage().reach() == CountedState.Reach.TAKEN;
    }

    /** The recipient has the message, or has said no. */
    boolean isSettledForRecipient() {
        return state.hasArrived() || reason == StatusReason.OPTED_OUT;
    }

    public void fellBackTo(UUID next) {
        fallbackId = next;
    }

    /** @param mayBeDropped whether its provider can still report that it has not sent what it accepted */
    void wipeSecretsIfUnneeded(BooleanSupplier mayBeDropped, Instant now) {
        if (secrets == null || state.isPending()) {
            return;
        }
        boolean mayBeReopened = switch (state) {
            case DEAD_LETTER -> true;
            case UNKNOWN -> reason == StatusReason.NO_ANSWER || reason == StatusReason.PROVIDER_ERROR;
            case PROVIDER_ACCEPTED -> mayBeDropped.getAsBoolean();
            case FAILED_PERMANENT -> reason == StatusReason.REJECTED;
            default -> false;
        };
        if (!mayBeReopened || hasExpired(now)) {
            secrets = null;
        }
    }

    boolean isParked() {
        return state == DeliveryState.PLANNED
                && (reason == StatusReason.PAUSED || reason == StatusReason.AWAITING_EARLIER);
    }

    public int version() {
        return version;
    }

    public void markScheduled() {
        scheduled = true;
    }

    public void markExpiringWithCampaign() {
        expiresWithCampaign = true;
    }

    void markSaved() {
        expiresWithCampaign = false;
        heldUntil = null;
        saved = stage();
        savedReason = reason;
    }

    boolean hasNews() {
        DeliveryState before = saved == null ? DeliveryState.PLANNED : saved.state();
        return !(before.isPending() && state.isPending()) && (before != state || savedReason != reason);
    }

    CountedState stage() {
        return CountedState.of(state, nextAttemptAt != null, tries.maybeSent(), providerMessageId != null);
    }

    public boolean isReady() {
        return state == DeliveryState.PLANNED && nextAttemptAt == null;
    }

    /** The earliest of its due times. A dead letter has one until it expires, as it can be replayed until then. */
    @Nullable
    Instant nextTimer(BooleanSupplier hasCallbacks, Instant now) {
        boolean expires = (state == DeliveryState.PLANNED && !(expiresWithCampaign && isReady()))
                || (!state.isPending() && secrets != null)
                || (state == DeliveryState.DEAD_LETTER && !hasExpired(now));
        Instant next = earlierOf(nextAttemptAt, expires ? plan.header().expiresAt() : null);
        if (awaitsHistory && !state.isPending()) {
            // The wait grows with its age, so that a long outage does not rewrite all its rows every few seconds.
            next = earlierOf(next, now.plus(HISTORY_RETRY.fit(Duration.between(Ids.timeOf(id()), now))));
        }
        if (receiptWait == null) {
            return next;
        }
        boolean announcesEnd = state == DeliveryState.PROVIDER_ACCEPTED && hasCallbacks.getAsBoolean();
        return earlierOf(earlierOf(next, receiptWait.lookUpAt()), announcesEnd ? receiptWait.until() : null);
    }

    private static @Nullable Instant earlierOf(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }

    boolean hasExpired(Instant now) {
        return !now.isBefore(plan.header().expiresAt());
    }

    private void moveTo(DeliveryState next, @Nullable StatusReason why) {
        if (!state.canBecome(next)) {
            throw new IllegalStateException("Delivery " + id() + " cannot go from " + state + " to " + next);
        }
        if (next != state) {
            lease = null;
            receiptWait = null;
            needsWatch = next.awaitsReceipt();
        }
        state = next;
        reason = why;
        nextAttemptAt = null;
    }
}
