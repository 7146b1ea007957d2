package dev.barid.delivery.receipt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.delivery.AttemptStore;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Finds the attempt on an account that a receipt is about: by the id that we gave the provider, else by the provider's own. */
@Component
class ReceiptMatcher {

    /** @param receipt names its attempt */
    record Matched(ProviderEvent.Receipt receipt, Delivery delivery) {
        /** False if it only repeats the reply to the delivery's one call, as the first of an SMS's two receipts does. */
        boolean isNews() {
            return receipt.status() != ReceiptStatus.ACCEPTED
                    || receipt.refusal() != null
                    || delivery.state() != DeliveryState.PROVIDER_ACCEPTED
                    || delivery.tries().calls() != 1
                    || !receipt.messageId().equals(delivery.providerMessageId());
        }
    }

    private final DeliveryStore deliveries;
    private final AttemptStore attempts;
    private final ReceiptStore receipts;

    ReceiptMatcher(DeliveryStore deliveries, AttemptStore attempts, ReceiptStore receipts) {
        this.deliveries = deliveries;
        this.attempts = attempts;
        this.receipts = receipts;
    }

    /** In the order given. It leaves out those that match nothing. */
    List<Matched> match(Account account, List<ProviderEvent.Receipt> given) {
        Map<AttemptId, Delivery> named = madeOn(
                account,
                given.stream()
                        .map(ProviderEvent.Receipt::attempt)
                        .filter(Objects::nonNull)
                        .toList());
        Map<String, Delivery> byMessageId = withMessageIds(
                account,
                given.stream()
                        .filter(receipt -> !named.containsKey(receipt.attempt()))
                        .map(ProviderEvent.Receipt::messageId)
                        .collect(toSet()));
        List<StoredReceipt> earlier =
                receipts.of(byMessageId.values().stream().map(Delivery::id).toList());
        var matched = new ArrayList<Matched>();
        for (ProviderEvent.Receipt receipt : given) {
            Delivery own = named.get(receipt.attempt());
            Delivery found = byMessageId.get(receipt.messageId());
            if (own != null) {
                matched.add(new Matched(receipt, own));
            } else if (found != null) {
                matched.add(new Matched(receipt.withAttempt(attemptWith(receipt.messageId(), found, earlier)), found));
            }
        }
        return matched;
    }

    /** Only an attempt that is not its delivery's latest has to be looked up. */
    private Map<AttemptId, Delivery> madeOn(Account account, List<AttemptId> wanted) {
        Map<UUID, Delivery> byId = deliveries
                .read(wanted.stream().map(AttemptId::work).collect(toSet()))
                .stream()
                .collect(toMap(Delivery::id, delivery -> delivery));
        var made = new HashMap<AttemptId, Delivery>();
        for (Delivery delivery : byId.values()) {
            if (wasLastOn(account, delivery)) {
                made.put(new AttemptId(delivery.id(), delivery.tries().calls()), delivery);
            }
        }
        List<Delivery> others = wanted.stream()
                .filter(attempt -> !made.containsKey(attempt) && byId.containsKey(attempt.work()))
                .map(attempt -> requireNonNull(byId.get(attempt.work())))
                .toList();
        attempts.of(others).stream()
                .filter(attempt -> attempt.account().equals(account.name()))
                .forEach(attempt -> made.put(attempt.id(), byId.get(attempt.id().work())));
        return made;
    }

    /** An id that several deliveries share, as those of one call may, matches none of them. */
    private Map<String, Delivery> withMessageIds(Account account, Set<String> messageIds) {
        Map<String, List<Delivery>> found = deliveries.read(receipts.deliveriesWith(messageIds)).stream()
                .filter(delivery -> wasLastOn(account, delivery) && messageIds.contains(delivery.providerMessageId()))
                .collect(groupingBy(Delivery::providerMessageId));
        var unique = new HashMap<String, Delivery>();
        found.forEach((messageId, sharing) -> {
            if (sharing.size() == 1) {
                unique.put(messageId, sharing.get(0));
            }
        });
        return unique;
    }

    private static boolean wasLastOn(Account account, Delivery delivery) {
        return delivery.claim()
                .filter(claim -> claim.account().equals(account.name()))
                .isPresent();
    }

    /** The attempt that earlier receipts for this message were about, or else the latest. */
    private static AttemptId attemptWith(String messageId, Delivery delivery, List<StoredReceipt> earlier) {
        return earlier.stream()
                .filter(receipt -> receipt.messageId().equals(messageId)
                        && receipt.attempt().work().equals(delivery.id()))
                .map(StoredReceipt::attempt)
                .min(Comparator.comparingInt(AttemptId::number))
                .orElse(new AttemptId(delivery.id(), delivery.tries().calls()));
    }
}
