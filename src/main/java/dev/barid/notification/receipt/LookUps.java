package dev.barid.notification.receipt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.call.SideCalls;
import dev.barid.notification.delivery.AttemptStore;
import dev.barid.notification.delivery.Claims;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.DeliveryStore;
import dev.barid.notification.delivery.Ledger;
import dev.barid.notification.delivery.Planner;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.provider.AttemptId;
import dev.barid.provider.LookUp;
import dev.barid.provider.ProviderEvent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Asks providers about calls that went unanswered and receipts that never came. What they say is stored as a receipt. */
@Component
public class LookUps {
    /** The part of an account's rate that look-ups may ask for. */
    private static final double SHARE_OF_RATE = 0.1;

    private static final int MOST_AT_ONCE = 100;
    /** For a provider whose clock is behind ours, and whose times have no fractions. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(30);

    public record Question(Account account, Delivery delivery) {}

    private final Accounts accounts;
    private final Adapters adapters;
    private final DeliveryStore deliveries;
    private final AttemptStore attempts;
    private final Planner planner;
    private final Claims claims;
    private final Ledger ledger;
    private final Receipts receipts;
    private final Folds folds;
    private final SideCalls calls;
    private final Database database;
    private final Clock clock;

    LookUps(
            Accounts accounts,
            Adapters adapters,
            DeliveryStore deliveries,
            AttemptStore attempts,
            Planner planner,
            Claims claims,
            Ledger ledger,
            Receipts receipts,
            Folds folds,
            SideCalls calls,
            Database database,
            Clock clock) {
        this.accounts = accounts;
        this.adapters = adapters;
        this.deliveries = deliveries;
        this.attempts = attempts;
        this.planner = planner;
        this.claims = claims;
        this.ledger = ledger;
        this.receipts = receipts;
        this.folds = folds;
        this.calls = calls;
        this.database = database;
        this.clock = clock;
    }

    /** A second's worth, most urgent class first. Their next look-up is set now, whatever comes of this one. */
    public List<Question> takeDue(String accountName) {
        return accounts.named(accountName).map(this::takeDueOf).orElse(List.of());
    }

    private List<Question> takeDueOf(Account account) {

        int most =
                (int) Math.min(MOST_AT_ONCE, Math.ceil(account.limits().rate().perSecond() * SHARE_OF_RATE));
        return database.inTransaction(Pool.BACKGROUND, () -> {
            Instant now = clock.instant();
            var due = new ArrayList<Delivery>();
            for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
                if (calls.areOpen(account, trafficClass)) {
                    due.addAll(deliveries.lockDueForLookUp(account, trafficClass, now, most - due.size()));
                }
            }
            due.forEach(delivery -> delivery.lookedUp(now));
            ledger.save(due);
            return due.stream().map(delivery -> new Question(account, delivery)).toList();
        });
    }

    public void ask(Question question) {
        Account account = question.account();
        Delivery delivery = question.delivery();
        LookUp provider = adapters.messengerOf(account).lookUp().orElseThrow();
        TrafficClass about = delivery.plan().origin().trafficClass();
        String messageId = delivery.providerMessageId();
        if (messageId != null) {
            calls.ask(account, about, departure -> provider.byId(messageId, departure))
                    .flatMap(found -> found)
                    .ifPresent(receipt -> database.runInTransaction(
                            Pool.BACKGROUND, () -> learn(account, attempts.place(account, List.of(receipt)))));
            return;
        }
        String to = planner.addresseeOf(delivery)
                .contact()
                .addressOn(delivery.plan().channel())
                .orElseThrow();
        calls.ask(
                        account,
                        about,
                        departure ->
                                provider.between(delivery.claim().orElseThrow().sender(), to, departure))
                .ifPresent(sightings ->
                        database.runInTransaction(Pool.BACKGROUND, () -> recognise(account, delivery, sightings)));
    }

    /** Takes a message that has this text, was made since, and is no other delivery's. */
    private void recognise(Account account, Delivery delivery, List<LookUp.Sighting> sightings) {
        deliveries.lockAddress(requireNonNull(delivery.plan().addressHash()));
        Instant since = Ids.timeOf(delivery.id()).minus(CLOCK_SLACK);
        List<ProviderEvent.Receipt> alike = sightings.stream()
                .filter(seen -> !seen.createdAt().isBefore(since)
                        && claims.hashOf(seen.content())
                                .equals(delivery.claim().orElseThrow().contentHash()))
                .map(LookUp.Sighting::receipt)
                .toList();
        Set<String> owned = attempts.place(account, alike).stream()
                .map(ProviderEvent.Receipt::messageId)
                .collect(toSet());
        alike.stream()
                .filter(receipt -> !owned.contains(receipt.messageId()))
                .findFirst()
                .map(receipt ->
                        receipt.of(new AttemptId(delivery.id(), delivery.tries().calls())))
                .ifPresent(receipt -> learn(account, List.of(receipt)));
    }

    private void learn(Account account, List<ProviderEvent.Receipt> placed) {
        folds.foldNow(
                List.copyOf(receipts.keep(account, placed, Event.Source.LOOK_UP).keySet()));
    }
}
