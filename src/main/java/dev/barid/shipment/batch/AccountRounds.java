package dev.barid.shipment.batch;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.call.SideCalls;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.provider.Account;
import dev.barid.provider.tracking.Bookkeeping;
import dev.barid.shipment.Hearing;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Shipment;
import dev.barid.shipment.Trackers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Asks a provider now and then for its allowance, and for the pushes that it gave up on, which are then looked up. */
@Component
public class AccountRounds {

    private static final Duration BETWEEN_ROUNDS = Duration.ofMinutes(10);
    private static final Duration SOON = Duration.ofMinutes(1);

    /** Each question costs a whole batch, so a backlog may put a round off for this long. */
    private static final Duration YIELDING = Duration.ofMinutes(20);

    /** A push is listed as failed only after its retries, perhaps under the time of its first try. */
    private static final Duration RETRIES = Duration.ofHours(2);

    private final Trackers trackers;
    private final AccountBooks books;
    private final BatchStore batches;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final SideCalls calls;
    private final AccountHealth health;
    private final Database database;
    private final Clock clock;

    AccountRounds(
            Trackers trackers,
            AccountBooks books,
            BatchStore batches,
            ParcelStore parcels,
            ParcelLedger ledger,
            SideCalls calls,
            AccountHealth health,
            Database database,
            Clock clock) {
        this.trackers = trackers;
        this.books = books;
        this.batches = batches;
        this.parcels = parcels;
        this.ledger = ledger;
        this.calls = calls;
        this.health = health;
        this.database = database;
        this.clock = clock;
    }

    public void step(String accountName) {
        trackers.named(accountName)
                .filter(account -> calls.areOpen(account, TrafficClass.RECONCILE))
                .ifPresent(account -> trackers.of(account).bookkeeping().ifPresent(provider -> {
                    askAllowanceIfDue(account, provider, clock.instant());
                    askPageIfDue(account, provider, clock.instant());
                }));
    }

    private void askAllowanceIfDue(Account account, Bookkeeping provider, Instant now) {
        AccountBooks.Round round = books.roundOf(account.name(), now);
        boolean spent = books.allowanceOf(account.name())
                .filter(allowance -> allowance.left() == 0)
                .isPresent();
        if (isDue(account, round.allowanceAskedAt().plus(spent ? SOON : BETWEEN_ROUNDS), now)
                && books.moveOn(account.name(), round.askingAllowance(now))) {
            calls.ask(account, TrafficClass.RECONCILE, provider::allowance)
                    .ifPresent(allowance -> books.setAllowance(account.name(), allowance, now));
        }
    }

    private void askPageIfDue(Account account, Bookkeeping provider, Instant now) {
        AccountBooks.Round round = books.roundOf(account.name(), now);
        AccountBooks.Round asking = round.askingPage(now, now.plus(SOON));
        boolean due = round.page() == 1
                ? isDue(account, round.pageDueAt(), now)
                : !round.pageDueAt().isAfter(now);
        if (due && books.moveOn(account.name(), asking)) {
            askFailedPushes(account, provider, asking, now);
        }
    }

    private boolean isDue(Account account, Instant at, Instant now) {
        return !at.isAfter(now) && (at.plus(YIELDING).isBefore(now) || !hasBacklog(account, now));
    }

    private boolean hasBacklog(Account account, Instant now) {
        return Shipment.CLASSES.stream()
                        .filter(lane -> health.isSending(account, lane))
                        .flatMap(lane -> batches.due(lane, now).stream())
                        .filter(due -> due.pile().account().equals(account.name()))
                        .mapToInt(BatchStore.Due::records)
                        .sum()
                >= trackers.of(account).rules().mostRecords();
    }

    private void askFailedPushes(Account account, Bookkeeping provider, AccountBooks.Round round, Instant now) {
        calls.ask(account, TrafficClass.RECONCILE, departure -> provider.failedPushes(round.page(), departure))
                .ifPresent(page -> database.runInTransaction(Pool.TRACKING, () -> {
                    Instant known = round.listedUntil().minus(RETRIES);
                    List<Bookkeeping.FailedPush> fresh = page.newestFirst().stream()
                            .filter(push -> push.at() == null || !push.at().isBefore(known))
                            .toList();
                    lookUp(account, fresh, now);
                    boolean more = page.more()
                            && !fresh.isEmpty()
                            && fresh.size() == page.newestFirst().size();
                    books.moveOn(
                            account.name(), more ? round.turningPage(now) : round.endingList(now.plus(BETWEEN_ROUNDS)));
                }));
    }

    private void lookUp(Account account, List<Bookkeeping.FailedPush> pushes, Instant now) {
        List<Parcel> missed = parcels
                .lockNumbers(pushes.stream().map(Bookkeeping.FailedPush::number).toList())
                .stream()
                .filter(parcel -> parcel.key().account().equals(account.name()))
                .toList();
        for (Parcel parcel : missed) {
            pushes.stream()
                    .filter(push -> push.number().equals(parcel.key().number()))
                    .forEach(push -> new Hearing(parcel, now).missedPush(push.at()));
        }
        ledger.save(missed);
    }
}
