package dev.barid.delivery.receipt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryMessages;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.LookUpQueue;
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
    private final DeliveryPlanner planner;
    private final ReceiptWebhookHandler receiptHandler;
    private final ReceiptProcessor receiptProcessor;
    private final AuxiliaryCalls calls;
    private final Database database;
    private final Clock clock;
    private final ReceiptMatcher matcher;
    private final DeliveryMessages contents;
    private final LookUpQueue queue;

    StatusLookUps(
            Accounts accounts,
            Adapters adapters,
            DeliveryStore deliveries,
            DeliveryPlanner planner,
            ReceiptWebhookHandler receiptHandler,
            ReceiptProcessor receiptProcessor,
            AuxiliaryCalls calls,
            Database database,
            Clock clock,
            ReceiptMatcher matcher,
            DeliveryMessages contents,
            LookUpQueue queue) {
        this.queue = queue;
        this.contents = contents;
        this.matcher = matcher;
        this.accounts = accounts;
        this.adapters = adapters;
        this.deliveries = deliveries;
        this.planner = planner;
        this.receiptHandler = receiptHandler;
        this.receiptProcessor = receiptProcessor;
        this.calls = calls;
        this.database = database;
        this.clock = clock;
    }

    /** Takes a second's worth, most urgent class first. Each has its next look-up scheduled, in case this one fails. */
    public List<DueLookUp> takeDue(String accountName) {
        return accounts.named(accountName).map(this::takeDueOf).orElse(List.of());
    }

    private List<DueLookUp> takeDueOf(Account account) {
        int limit =
                (int) Math.min(MAX_PER_RUN, Math.ceil(account.limits().rate().perSecond() * SHARE_OF_RATE));
        Instant now = clock.instant();
        var due = new ArrayList<DueLookUp>();
        for (TrafficClass trafficClass : queue.classesWithAny(now)) {
            if (calls.areAllowed(account, trafficClass)) {
                database.inTransaction(
                                Pool.BACKGROUND, () -> queue.take(account, trafficClass, limit - due.size(), now))
                        .forEach(delivery -> due.add(new DueLookUp(account, delivery)));
            }
        }
        return due;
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
                            Pool.BACKGROUND, () -> storeAndProcess(account, matcher.match(account, List.of(receipt)))));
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
                        && contents.hashOf(message.content())
                                .equals(delivery.claim().orElseThrow().contentHash()))
                .map(MessageLookup.FoundMessage::receipt)
                .toList();
        Set<String> owned = matcher.match(account, candidates).stream()
                .map(matched -> matched.receipt().messageId())
                .collect(toSet());
        candidates.stream()
                .filter(receipt -> !owned.contains(receipt.messageId()))
                .findFirst()
                .map(receipt -> receipt.withAttempt(
                        new AttemptId(delivery.id(), delivery.tries().calls())))
                .ifPresent(receipt -> storeAndProcess(account, List.of(new ReceiptMatcher.Matched(receipt, delivery))));
    }

    private void storeAndProcess(Account account, List<ReceiptMatcher.Matched> receipts) {
        receiptProcessor.process(receiptHandler.save(account, receipts, StoredReceipt.Source.LOOK_UP).stream()
                .map(Delivery::id)
                .toList());
    }
}
