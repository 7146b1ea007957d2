package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.SendingRules;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.policy.PolicyDecision;
import dev.barid.queue.FailureIsolation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** Makes the fallbacks that are due. A user's several devices have one between them. */
@Component
class Fallbacks {
    private final DeliveryStore store;
    private final DeliveryPlanner planner;
    private final PolicyInputs policyInputs;
    private final TypeSnapshotStore snapshots;
    private final ThrottledLog failureLog;

    Fallbacks(
            DeliveryStore store,
            DeliveryPlanner planner,
            PolicyInputs policyInputs,
            TypeSnapshotStore snapshots,
            ThrottledLog failureLog) {
        this.store = store;
        this.planner = planner;
        this.policyInputs = policyInputs;
        this.snapshots = snapshots;
        this.failureLog = failureLog;
    }

    /** Returns the new deliveries, unsaved. */
    List<Delivery> makeDue(List<Delivery> deliveries, Instant now) {
        BiConsumer<Delivery, RuntimeException> doWithout = (first, failure) -> {
            failureLog.report("Making a fallback", failure);
            first.fellBackTo(null);
        };
        var armed = new ArrayList<Delivery>();
        for (Delivery delivery : deliveries) {
            if (delivery.fallbackAt != null) {
                armed.add(delivery);
            }
        }
        List<Delivery> due =
                FailureIsolation.filter(armed, delivery -> delivery.isFallbackDue(rulesOf(delivery), now), doWithout);
        if (due.isEmpty()) {
            return List.of();
        }
        // One that waits behind a pause has not met policy yet, and its fallback must not get around an opt-out.
        PolicyInputs.Judge judge = policyInputs.of(due);
        Map<UUID, Delivery> known = siblingsOf(due, deliveries);
        var fallbacks = new ArrayList<Delivery>();
        FailureIsolation.each(
                due,
                first -> {
                    List<Delivery> siblings = first.plan().siblings().stream()
                            .map(known::get)
                            .filter(Objects::nonNull)
                            .toList();
                    Optional<UUID> madeBefore = siblings.stream()
                            .map(Delivery::fallbackId)
                            .filter(Objects::nonNull)
                            .findFirst();
                    boolean wanted = madeBefore.isEmpty()
                            && isNoneLeftOf(siblings, first, now)
                            && !PolicyDecision.isOptOut(judge.rule(first, now));
                    List<Delivery> made = wanted ? planner.fallbacksFor(first) : List.of();
                    first.fellBackTo(madeBefore
                            .or(() -> made.stream().map(Delivery::id).findFirst())
                            .orElse(null));
                    fallbacks.addAll(made);
                },
                doWithout);
        return fallbacks;
    }

    /** If another device may still get the message, the fallback is that one's to make. */
    private boolean isNoneLeftOf(List<Delivery> siblings, Delivery first, Instant now) {
        boolean timeIsUp = !requireNonNull(first.fallbackAt).isAfter(now);
        return siblings.stream()
                .allMatch(sibling -> !sibling.rulesOutFallback() && (timeIsUp || sibling.hasFailed(rulesOf(sibling))));
    }

    /** Under a lock, or two that fail at once would each leave the fallback to the other. */
    private Map<UUID, Delivery> siblingsOf(List<Delivery> due, List<Delivery> beingSaved) {
        Map<UUID, Delivery> known = beingSaved.stream().collect(toMap(Delivery::id, delivery -> delivery));
        List<Delivery> apart = due.stream()
                .filter(delivery -> !known.keySet().containsAll(delivery.plan().siblings()))
                .toList();
        apart.stream()
                .map(Delivery::plan)
                .collect(groupingBy(
                        plan -> plan.header().trafficClass(), mapping(plan -> Collections.min(plan.family()), toSet())))
                .forEach(store::lockFamilies);
        store.siblingsOf(apart).forEach(sibling -> known.putIfAbsent(sibling.id(), sibling));
        return known;
    }

    private SendingRules rulesOf(Delivery delivery) {
        return snapshots.of(delivery.plan().header()).rules();
    }
}
