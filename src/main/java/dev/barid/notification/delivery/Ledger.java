package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.dispatch.Isolation;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Wakeups;
import dev.barid.notification.Editions;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.policy.Objection;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.recipient.OptOuts;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Writes deliveries in the caller's transaction, with all that follows from their new states: fallbacks made or
 * cancelled, the wait for receipts, and the wiping of secrets.
 */
@Component
public class Ledger {
    private final DeliveryStore store;
    private final Planner planner;
    private final Screening screening;
    private final Editions editions;
    private final Accounts accounts;
    private final Adapters adapters;
    private final OptOuts optOuts;
    private final Wakeups wakeups;
    private final Trouble trouble;
    private final Clock clock;

    Ledger(
            DeliveryStore store,
            Planner planner,
            Screening screening,
            Editions editions,
            Accounts accounts,
            Adapters adapters,
            OptOuts optOuts,
            Wakeups wakeups,
            Trouble trouble,
            Clock clock) {
        this.store = store;
        this.planner = planner;
        this.screening = screening;
        this.editions = editions;
        this.accounts = accounts;
        this.adapters = adapters;
        this.optOuts = optOuts;
        this.wakeups = wakeups;
        this.trouble = trouble;
        this.clock = clock;
    }

    public void add(List<Delivery> fresh) {
        write(fresh, store::insert);
    }

    /** For deliveries that this transaction has locked. */
    public void save(List<Delivery> changed) {
        cancelUnwanted(changed);
        write(changed, store::update);
        cancelFallbacksOf(changed);
    }

    /** Makes a dead letter of one that crashed the hub's own code. It still has to be saved. */
    void setAside(Delivery faulty, RuntimeException failure) {
        trouble.report("Preparing a delivery", failure);
        faulty.setAside();
    }

    /** Remembers that the provider says this recipient has opted out of the sender. */
    public void recordOptOuts(List<Delivery> refused) {
        optOuts.record(refused.stream()
                .map(delivery -> new OptOuts.Word(
                        new OptOuts.Subject(
                                delivery.plan().origin().tenant(),
                                requireNonNull(delivery.plan().addressHash())),
                        delivery.claim().orElseThrow().sender(),
                        true,
                        "delivery " + delivery.id()))
                .toList());
    }

    private void write(List<Delivery> deliveries, Consumer<List<Delivery>> statement) {
        if (deliveries.isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        List<Delivery> fallbacks = makeFallbacks(deliveries, now);
        for (Delivery delivery : deliveries) {
            startWatch(delivery, now);
            delivery.wipeSecretsIfUnneeded(now);
        }
        statement.accept(deliveries);
        Set<Lane> lanes = deliveries.stream()
                .filter(Delivery::isReady)
                .map(delivery -> delivery.plan().lane())
                .collect(toSet());
        Database.afterCommit(() -> lanes.forEach(wakeups::releaser));
        add(fallbacks);
    }

    private List<Delivery> makeFallbacks(List<Delivery> deliveries, Instant now) {
        BiConsumer<Delivery, RuntimeException> doWithout = (first, failure) -> {
            trouble.report("Making a fallback", failure);
            first.fellBackTo(null);
        };
        var due = new ArrayList<Delivery>();
        Isolation.each(
                deliveries,
                delivery -> {
                    if (delivery.fallbackAt != null
                            && delivery.isFallbackDue(
                                    editions.of(delivery.plan().origin()).rules(), now)) {
                        due.add(delivery);
                    }
                },
                doWithout);
        // One that waits behind a pause has not met policy yet, and its fallback must not get around an opt-out.
        var objections = screening.of(due);
        var fallbacks = new ArrayList<Delivery>();
        Isolation.each(
                due,
                first -> {
                    Optional<Delivery> fallback = objections.apply(first).equals(Optional.of(Objection.OPTED_OUT))
                            ? Optional.empty()
                            : planner.fallbackFor(first);
                    first.fellBackTo(fallback.map(Delivery::id).orElse(null));
                    fallback.ifPresent(fallbacks::add);
                },
                doWithout);
        return fallbacks;
    }

    /** A fallback that was in flight when its first was settled, and has come back unsent. */
    private void cancelUnwanted(List<Delivery> deliveries) {
        List<Delivery> unsent = deliveries.stream()
                .filter(delivery -> delivery.state == DeliveryState.PLANNED
                        && delivery.plan().fallbackOf() != null)
                .toList();
        if (!unsent.isEmpty()) {
            Set<UUID> settled =
                    store
                            .read(unsent.stream()
                                    .map(fallback -> fallback.plan().fallbackOf())
                                    .toList())
                            .stream()
                            .filter(Delivery::isSettledForRecipient)
                            .map(Delivery::id)
                            .collect(toSet());
            unsent.stream()
                    .filter(fallback -> settled.contains(fallback.plan().fallbackOf()))
                    .forEach(fallback -> fallback.stop(StatusReason.CANCELLED));
        }
    }

    private void cancelFallbacksOf(List<Delivery> deliveries) {
        List<UUID> unwanted = deliveries.stream()
                .filter(Delivery::isSettledForRecipient)
                .map(Delivery::fallbackId)
                .filter(Objects::nonNull)
                .toList();
        if (!unwanted.isEmpty()) {
            List<Delivery> unsent = store.lock(unwanted).stream()
                    .filter(fallback -> EnumSet.of(
                                    DeliveryState.PLANNED, DeliveryState.QUEUED, DeliveryState.DEAD_LETTER)
                            .contains(fallback.state))
                    .toList();
            unsent.forEach(fallback -> fallback.stop(StatusReason.CANCELLED));
            save(unsent);
        }
    }

    private void startWatch(Delivery delivery, Instant now) {
        if (delivery.needsWatch) {
            delivery.watch = delivery.claim()
                    .flatMap(claim -> accounts.named(claim.account()))
                    .map(account -> Watch.start(
                            account,
                            adapters.of(account).lookUp().isPresent(),
                            delivery.state == DeliveryState.UNKNOWN,
                            now))
                    .orElse(null);
        }
    }
}
