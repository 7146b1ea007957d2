package dev.barid.delivery.receipt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.AttemptStore;
import dev.barid.delivery.Claims;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.DeliveryUnitOfWork;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.message.MessageLookup;
import dev.barid.queue.call.AuxiliaryCalls;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Asks providers about unanswered calls and missing receipts, and stores each answer as a receipt. */
@Component
public class StatusLookUps {
    /** The part of an account's rate that look-ups may ask for. */
    private static final double SHARE_OF_RATE = 0.1;

    private static final int MAX_PER_RUN = 100;
    /** Allows for a provider whose clock is behind, or whose times are whole seconds. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(30);

    public record DueLookUp(Account account, Delivery delivery) {}

    private final Accounts accounts;
    private final Adapters adapters;
    private final DeliveryStore deliveries;
    private final AttemptStore attempts;
    private final DeliveryPlanner planner;
    private final Claims claims;
    private final DeliveryUnitOfWork unitOfWork;
    private final ReceiptWebhookHandler receiptHandler;
    private final ReceiptProcessor receiptProcessor;
    private final AuxiliaryCalls calls;
    private final Database database;
    private final Clock clock;

    StatusLookUps(
            Accounts accounts,
            Adapters adapters,
            DeliveryStore deliveries,
            AttemptStore attempts,
            DeliveryPlanner planner,
            Claims claims,
            DeliveryUnitOfWork unitOfWork,
            ReceiptWebhookHandler receiptHandler,
            ReceiptProcessor receiptProcessor,
            AuxiliaryCalls calls,
            Database database,
            Clock clock) {
        this.accounts = accounts;
        this.adapters = adapters;
        this.deliveries = deliveries;
        this.attempts = attempts;
        this.planner = planner;
        this.claims = claims;
        this.unitOfWork = unitOfWork;
        this.receiptHandler = receiptHandler;
        this.receiptProcessor = receiptProcessor;
        this.calls = calls;
        this.database = database;
        this.clock = clock;
    }

    /** Takes a second's worth, most urgent class first, and schedules their next look-up in case this one fails. */
    public List<DueLookUp> takeDue(String accountName) {
        return accounts.named(accountName).map(this::takeDueOf).orElse(List.of());
    }

    private List<DueLookUp> takeDueOf(Account account) {
        int limit =
                (int) Math.min(MAX_PER_RUN, Math.ceil(account.limits().rate().perSecond() * SHARE_OF_RATE));
        return database.inTransaction(Pool.BACKGROUND, () -> {
            Instant now = clock.instant();
            var due = new ArrayList<Delivery>();
            for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
                if (calls.areAllowed(account, trafficClass)) {
                    due.addAll(deliveries.lockDueForLookUp(account, trafficClass, now, limit - due.size()));
                }
            }
            due.forEach(delivery -> delivery.scheduleNextLookUp(now));
            unitOfWork.save(due);
            return due.stream()
                    .map(delivery -> new DueLookUp(account, delivery))
                    .toList();
        });
    }

    public void lookUp(DueLookUp due) {
        Account account = due.account();
        Delivery delivery = due.delivery();
        MessageLookup provider = adapters.senderOf(account).lookUp().orElseThrow();
        TrafficClass trafficClass = delivery.plan().header().trafficClass();
        String messageId = delivery.providerMessageId();
        if (messageId != null) {
            calls.call(account, trafficClass, gate -> provider.byId(messageId, gate))
                    .flatMap(found -> found)
                    .ifPresent(receipt -> database.runInTransaction(
                            Pool.BACKGROUND,
                            () -> storeAndProcess(account, attempts.matchToAttempts(account, List.of(receipt)))));
            return;
        }
        String to = planner.addresseeOf(delivery)
                .contact()
                .addressOn(delivery.plan().channel())
                .orElseThrow();
        calls.call(
                        account,
                        trafficClass,
                        gate -> provider.between(delivery.claim().orElseThrow().sender(), to, gate))
                .ifPresent(messages ->
                        database.runInTransaction(Pool.BACKGROUND, () -> matchByContent(account, delivery, messages)));
    }

    /** Finds the provider's message that has the delivery's content, is not older, and belongs to no other delivery. */
    private void matchByContent(Account account, Delivery delivery, List<MessageLookup.FoundMessage> messages) {
        deliveries.lockAddress(requireNonNull(delivery.plan().addressHash()));
        Instant since = Ids.timeOf(delivery.id()).minus(CLOCK_SLACK);
        List<ProviderEvent.Receipt> candidates = messages.stream()
                .filter(message -> !message.createdAt().isBefore(since)
                        && claims.hashOf(message.content())
                                .equals(delivery.claim().orElseThrow().contentHash()))
                .map(MessageLookup.FoundMessage::receipt)
                .toList();
        Set<String> owned = attempts.matchToAttempts(account, candidates).stream()
                .map(ProviderEvent.Receipt::messageId)
                .collect(toSet());
        candidates.stream()
                .filter(receipt -> !owned.contains(receipt.messageId()))
                .findFirst()
                .map(receipt -> receipt.withAttempt(
                        new AttemptId(delivery.id(), delivery.tries().calls())))
                .ifPresent(receipt -> storeAndProcess(account, List.of(receipt)));
    }

    private void storeAndProcess(Account account, List<ProviderEvent.Receipt> receipts) {
        List<ReceiptStore.Added> added = receiptHandler.save(account, receipts, StoredReceipt.Source.LOOK_UP);
        receiptProcessor.processNow(added.stream()
                .map(receipt -> receipt.attempt().work())
                .distinct()
                .toList());
    }
}
