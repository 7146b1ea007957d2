package dev.barid.delivery;

import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.policy.PolicyDecision;
import dev.barid.provider.spi.AttemptId;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.LaneStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Decides which locked deliveries may be sent now, in the transaction that claims them. The others are stopped or told
 * to wait. Every first attempt, retry, replay, failover and fallback passes here, and nowhere else.
 */
@Component
class PolicyFilter {
    private static final Duration BETWEEN_LOOKS_AT_ACCOUNTS = Duration.ofSeconds(5);

    private final NotificationStore notifications;
    private final PolicyInputs policyInputs;
    private final LaneStore lanes;
    private final Quotas quotas;
    private final AttemptStore attempts;
    private final DeliveryPlanner planner;
    private final DeliveryUnitOfWork unitOfWork;
    private final ConfigurationStatus configuration;
    private final Clock clock;
    private final TypeSnapshotStore snapshots;

    PolicyFilter(
            NotificationStore notifications,
            PolicyInputs policyInputs,
            LaneStore lanes,
            Quotas quotas,
            AttemptStore attempts,
            DeliveryPlanner planner,
            DeliveryUnitOfWork unitOfWork,
            ConfigurationStatus configuration,
            Clock clock,
            TypeSnapshotStore snapshots) {
        this.notifications = notifications;
        this.policyInputs = policyInputs;
        this.lanes = lanes;
        this.quotas = quotas;
        this.attempts = attempts;
        this.planner = planner;
        this.unitOfWork = unitOfWork;
        this.configuration = configuration;
        this.clock = clock;
        this.snapshots = snapshots;
    }

    List<Delivery> admit(List<Delivery> locked, Account account) {
        List<Delivery> ready = withoutAnswered(locked);
        if (ready.isEmpty()) {
            return ready;
        }
        Map<UUID, ControlState> halted = notifications.pausedOrCancelled(Delivery.notificationsOf(ready));
        PolicyInputs.Judge judge = policyInputs.of(ready);
        Set<UUID> behindOthers = behindOthers(ready);
        Instant now = clock.instant();
        List<Delivery> allowed = FailureIsolation.filter(
                ready,
                delivery -> {
                    NotificationHeader header = delivery.plan().header();
                    ControlState control = halted.getOrDefault(header.notificationId(), ControlState.ACTIVE);
                    Optional<PolicyDecision> decision = judge.rule(delivery, now);
                    if (control == ControlState.CANCELLED) {
                        delivery.stop(StatusReason.CANCELLED);
                    } else if (decision.isPresent()) {
                        delivery.obey(decision.get());
                    } else if (control == ControlState.PAUSED) {
                        delivery.park(StatusReason.PAUSED);
                    } else if (behindOthers.contains(delivery.id())) {
                        delivery.park(StatusReason.AWAITING_EARLIER);
                    }
                    return delivery.isReady() && staysWith(account, delivery, now);
                },
                unitOfWork::setAside);
        List<Delivery> admitted = quotas.draw(allowed);
        if (admitted.size() < ready.size()) {
            Set<Delivery> going = new HashSet<>(admitted);
            unitOfWork.save(
                    ready.stream().filter(delivery -> !going.contains(delivery)).toList());
        }
        return admitted;
    }

    /** A receipt for a call that was in doubt cancels its retry from the moment that the receipt is stored. */
    private List<Delivery> withoutAnswered(List<Delivery> deliveries) {
        Set<UUID> answered = attempts.withReceipts(deliveries.stream()
                .filter(delivery -> delivery.tries.maybeSent())
                .map(delivery -> new AttemptId(delivery.id(), delivery.tries.calls()))
                .toList());
        return answered.isEmpty()
                ? deliveries
                : deliveries.stream()
                        .filter(delivery -> !answered.contains(delivery.id()))
                        .toList();
    }

    private Set<UUID> behindOthers(List<Delivery> deliveries) {
        List<Delivery> ordered = deliveries.stream()
                .filter(delivery -> delivery.plan().line() != null)
                .toList();
        if (ordered.isEmpty()) {
            return Set.of();
        }
        Set<UUID> first = lanes.firstInOrder(
                ordered.stream().map(delivery -> delivery.plan().line()).collect(toSet()));
        return ordered.stream()
                .map(Delivery::id)
                .filter(id -> !first.contains(id))
                .collect(toSet());
    }

    /** Reassigns it if the account now serves another brand, or the one that it was failing over to has gone down too. */
    private boolean staysWith(Account account, Delivery delivery, Instant now) {
        if (account.takes(
                        snapshots.of(delivery.plan().header()).rules().type(),
                        delivery.plan().traffic())
                && !delivery.accounts.tried().contains(account.name())) {
            return true;
        }
        delivery.reassign(planner.accountsFor(delivery), now);
        if (delivery.isReady() && delivery.accounts.tried().contains(account.name())) {
            // This account has asked for a wait and the others are down. They may be back before it is over.
            delivery.nextAttemptAt = now.plus(BETWEEN_LOOKS_AT_ACCOUNTS);
        }
        return false;
    }

    /** For deliveries whose accounts have all left the configuration. A node with stale files leaves them to the others. */
    void reassign(Supplier<List<Delivery>> lockStranded) {
        if (configuration.isStale()) {
            return;
        }
        List<Delivery> stranded = lockStranded.get();
        FailureIsolation.each(
                stranded,
                delivery -> {
                    delivery.reassign(planner.accountsFor(delivery), clock.instant());
                    if (delivery.accounts.isEmpty()) {
                        delivery.stop(StatusReason.NO_PROVIDER);
                    }
                },
                unitOfWork::setAside);
        unitOfWork.save(stranded);
    }
}
