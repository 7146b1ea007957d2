package dev.barid.shipment.registration;

import dev.barid.account.Account;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.provider.spi.tracking.AccountQueries;
import dev.barid.provider.spi.tracking.AccountQueries.FailedPush;
import dev.barid.queue.call.AuxiliaryCalls;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.model.UpdateTransitions;
import dev.barid.shipment.registration.TrackingAccountStore.PollState;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Polls a provider for the account's allowance and for pushes that failed, and schedules look-ups for the latter. */
@Component
public class TrackingAccountPoller {
    private static final Duration POLL_INTERVAL = Duration.ofMinutes(10);
    private static final Duration RETRY_INTERVAL = Duration.ofMinutes(1);

    /** A poll uses a call that could have registered a whole batch, so a backlog may delay it by this much. */
    private static final Duration MAX_DELAY_UNDER_BACKLOG = Duration.ofMinutes(20);

    /** A push is listed as failed only after its retries, and perhaps under the time of its first attempt. */
    private static final Duration PUSH_RETRY_WINDOW = Duration.ofHours(2);

    private final TrackingAccounts trackingAccounts;
    private final TrackingAccountStore accountStore;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final AuxiliaryCalls calls;
    private final AccountHealth health;
    private final Database database;
    private final Clock clock;

    TrackingAccountPoller(
            TrackingAccounts trackingAccounts,
            TrackingAccountStore accountStore,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            AuxiliaryCalls calls,
            AccountHealth health,
            Database database,
            Clock clock) {
        this.trackingAccounts = trackingAccounts;
        this.accountStore = accountStore;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.calls = calls;
        this.health = health;
        this.database = database;
        this.clock = clock;
    }

    public void poll(String accountName) {
        Account account = trackingAccounts.named(accountName).orElse(null);
        if (account != null && calls.areAllowed(account, TrafficClass.RECONCILE)) {
            trackingAccounts.trackerOf(account).accountQueries().ifPresent(provider -> {
                pollAllowanceIfDue(account, provider, clock.instant());
                pollFailedPushesIfDue(account, provider, clock.instant());
            });
        }
    }

    private void pollAllowanceIfDue(Account account, AccountQueries provider, Instant now) {
        PollState state = accountStore.pollStateOf(account.name(), now);
        boolean exhausted = accountStore
                .allowanceOf(account.name())
                .filter(allowance -> allowance.left() == 0)
                .isPresent();
        if (isDue(account, state.allowanceAskedAt().plus(exhausted ? RETRY_INTERVAL : POLL_INTERVAL), now)
                && accountStore.compareAndSet(account.name(), state.askingAllowance(now))) {
            calls.call(account, TrafficClass.RECONCILE, provider::allowance)
                    .ifPresent(allowance -> accountStore.setAllowance(account.name(), allowance, now));
        }
    }

    private void pollFailedPushesIfDue(Account account, AccountQueries provider, Instant now) {
        PollState state = accountStore.pollStateOf(account.name(), now);
        PollState asking = state.askingPage(now, now.plus(RETRY_INTERVAL));
        boolean due = state.page() == 1
                ? isDue(account, state.pageDueAt(), now)
                : !state.pageDueAt().isAfter(now);
        if (due && accountStore.compareAndSet(account.name(), asking)) {
            fetchFailedPushes(account, provider, asking, now);
        }
    }

    private boolean isDue(Account account, Instant at, Instant now) {
        return !at.isAfter(now) && (at.plus(MAX_DELAY_UNDER_BACKLOG).isBefore(now) || !hasBacklog(account));
    }

    private boolean hasBacklog(Account account) {
        int fullBatch = trackingAccounts.trackerOf(account).rules().maxRecords();
        return Shipment.CLASSES.stream()
                        .filter(lane -> health.isSending(account, lane))
                        .mapToInt(lane -> accountStore
                                .readyToRegister(account.name(), lane, fullBatch)
                                .size())
                        .sum()
                >= fullBatch;
    }

    private void fetchFailedPushes(Account account, AccountQueries provider, PollState state, Instant now) {
        calls.call(account, TrafficClass.RECONCILE, gate -> provider.failedPushes(state.page(), gate))
                .ifPresent(page -> database.runInTransaction(Pool.TRACKING, () -> {
                    Instant seenUntil = state.listedUntil().minus(PUSH_RETRY_WINDOW);
                    List<FailedPush> unseen = page.newestFirst().stream()
                            .filter(push -> push.at() == null || !push.at().isBefore(seenUntil))
                            .toList();
                    lookUp(account, unseen, now);
                    boolean more = page.more()
                            && !unseen.isEmpty()
                            && unseen.size() == page.newestFirst().size();
                    accountStore.compareAndSet(
                            account.name(), more ? state.nextPage(now) : state.endingList(now.plus(POLL_INTERVAL)));
                }));
    }

    private void lookUp(Account account, List<FailedPush> pushes, Instant now) {
        List<Parcel> missed = parcels
                .lockNumbers(pushes.stream().map(FailedPush::number).toList())
                .stream()
                .filter(parcel -> parcel.account().equals(account.name()))
                .toList();
        for (Parcel parcel : missed) {
            pushes.stream()
                    .filter(push -> push.number().equals(parcel.number()))
                    .forEach(push -> new UpdateTransitions(parcel, now).lookUpAfterMissedPush(push.at()));
        }
        unitOfWork.save(missed);
    }
}
