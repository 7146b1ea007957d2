package dev.barid.workflow;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.FallbackSource;
import dev.barid.delivery.PolicyInputs;
import dev.barid.delivery.split.DueRecipient;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Shards;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.FailureIsolation;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/**
 * Takes the runs of types with a {@code fallback} through their second step, in the caller's transaction. Deliveries are
 * locked before their run, whose lock then keeps two devices that fail at once from leaving the fallback to each other.
 */
@Component
public class FallbackRuns implements FallbackSource {

    /** A recipient's first deliveries, which are not stored yet. */
    public record Opening(DueRecipient recipient, List<Delivery> deliveries) {}

    private final RunStore store;
    private final RunUnitOfWork unitOfWork;
    private final DeliveryStore deliveries;
    private final DeliveryPlanner planner;
    private final PolicyInputs policy;
    private final TypeSnapshotStore snapshots;
    private final IdentityHasher hasher;
    private final FieldEncryptor encryptor;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final Shards shards;

    FallbackRuns(
            RunStore store,
            RunUnitOfWork unitOfWork,
            DeliveryStore deliveries,
            DeliveryPlanner planner,
            PolicyInputs policy,
            TypeSnapshotStore snapshots,
            IdentityHasher hasher,
            FieldEncryptor encryptor,
            ThrottledLog failureLog,
            Clock clock,
            Shards shards) {
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.deliveries = deliveries;
        this.planner = planner;
        this.policy = policy;
        this.snapshots = snapshots;
        this.hasher = hasher;
        this.encryptor = encryptor;
        this.failureLog = failureLog;
        this.clock = clock;
        this.shards = shards;
    }

    /** Returns the fallbacks that are due at once, unsaved. A recipient with nothing to fall back on gets no run. */
    public List<Delivery> start(List<Opening> openings, UserDirectory directory) {
        if (openings.isEmpty()) {
            return List.of();
        }
        Instant now = clock.instant();
        var runs = new ArrayList<Run>();
        var chains = new ArrayList<FallbackChain>();
        for (Opening opening : openings) {
            NotificationHeader header = opening.recipient().header();
            AudienceMember member = opening.recipient().member();
            var run = new Run(
                    Ids.at(now), header, member.row(), opening.recipient().dueAt());
            List<FallbackChain> open = openChainsOf(run, opening.deliveries(), now);
            if (!open.isEmpty()) {
                Params secrets = planner.secretsOf(opening.deliveries().get(0));
                run.secrets = secrets.values().isEmpty() ? null : encryptor.encrypt(run.id(), secrets);
                run.person = RunPerson.of(directory.complete(header.tenant(), member.contact()), hasher);
                run.sent(FallbackChain.idsOf(opening.deliveries()), now);
                runs.add(run);
                chains.addAll(open);
            }
        }
        List<Delivery> made = advance(runs, chains, now, any -> true);
        unitOfWork.save(runs);
        return made;
    }

    @Override
    public List<Delivery> fallbacksOf(List<Delivery> changed, Instant now) {
        var decisive = new ArrayList<DeliveryPlan>();
        for (Delivery delivery : changed) {
            DeliveryState state = delivery.state();
            boolean undecided =
                    state.isPending() ? delivery.heldUntil().isEmpty() : state == DeliveryState.PROVIDER_ACCEPTED;
            DeliveryPlan plan = delivery.plan();
            if (!undecided
                    && delivery.fallbackId() == null
                    && rulesOf(plan.header()).fallback().containsKey(plan.channel())) {
                decisive.add(plan);
            }
        }
        return decisive.isEmpty() ? List.of() : review(store.awaiting(decisive), changed, now);
    }

    /**
     * Returns the fallbacks that are due, unsaved.
     *
     * @param locked the deliveries that this transaction holds. Those that get a fallback have to be saved
     */
    List<Delivery> review(List<UUID> runIds, List<Delivery> locked, Instant now) {
        var runs = new ArrayList<>(store.lockUnfinished(runIds));
        Map<UUID, Delivery> held = locked.stream().collect(toMap(Delivery::id, delivery -> delivery));
        var known = new HashMap<>(held);
        deliveries
                .readReachable(runs.stream()
                        .flatMap(run -> run.deliveries().stream())
                        .filter(id -> !held.containsKey(id))
                        .toList())
                .forEach(delivery -> known.put(delivery.id(), delivery));
        if (!shards.areReachable()) {
            // A message that cannot be read may have arrived, so its run waits for its timer.
            runs.removeIf(run -> !known.keySet().containsAll(run.deliveries()));
        }
        var chains = new ArrayList<FallbackChain>();
        for (Run run : runs) {
            chains.addAll(openChainsOf(
                    run,
                    run.deliveries().stream()
                            .map(known::get)
                            .filter(Objects::nonNull)
                            .toList(),
                    now));
        }
        chains.forEach(chain -> chain.putOffIfHeld(now));
        // A fallback that no held delivery could be linked to is left to the run's timer.
        List<Delivery> made = advance(
                runs, chains, now, delivery -> held.containsKey(delivery.id()) || !known.containsKey(delivery.id()));
        unitOfWork.save(runs);
        return made;
    }

    private List<FallbackChain> openChainsOf(Run run, List<Delivery> messages, Instant now) {
        return FailureIsolation.filter(
                FallbackChain.allOf(run, rulesOf(run.header()), messages),
                chain -> isOpen(chain, now),
                this::doWithout);
    }

    private boolean isOpen(FallbackChain chain, Instant now) {
        return chain.mayGoOn(now) && planner.canFallBack(chain.first());
    }

    /** Goes on from channel to channel while fallbacks fail as they are made. Each run then waits, or has ended. */
    private List<Delivery> advance(List<Run> runs, List<FallbackChain> open, Instant now, Predicate<Delivery> isHeld) {
        var made = new ArrayList<Delivery>();
        var wakeTimes = new HashMap<UUID, Instant>();
        for (List<FallbackChain> chains = open; !chains.isEmpty(); ) {
            var due = new ArrayList<FallbackChain>();
            for (FallbackChain chain : chains) {
                if (chain.isDue(now) && chain.latest().stream().anyMatch(isHeld)) {
                    due.add(chain);
                } else {
                    wakeTimes.merge(chain.run().id(), chain.dueAt(), BinaryOperator.minBy(Comparator.naturalOrder()));
                }
            }
            List<FallbackChain> next = fallBack(due, isHeld, now);
            next.forEach(chain -> made.addAll(chain.latest()));
            chains = next.stream().filter(chain -> isOpen(chain, now)).toList();
        }
        for (Run run : runs) {
            Optional.ofNullable(wakeTimes.get(run.id())).ifPresentOrElse(run::wakeAt, () -> run.endFallback(now));
        }
        return made;
    }

    private List<FallbackChain> fallBack(List<FallbackChain> due, Predicate<Delivery> isHeld, Instant now) {
        if (due.isEmpty()) {
            return List.of();
        }
        // One that waits behind a pause has not met policy yet, and its fallback must not get around an opt-out.
        Predicate<Delivery> optedOut = policy.optOutsAmong(
                due.stream().flatMap(chain -> chain.latest().stream()).toList(), now);
        var next = new ArrayList<FallbackChain>();
        FailureIsolation.each(
                due,
                chain -> {
                    Delivery first =
                            chain.latest().stream().filter(isHeld).findFirst().orElseThrow();
                    if (!optedOut.test(first)) {
                        next.add(chain.continueWith(planner.fallbacksFor(first, secretsOf(chain.run())), now));
                    }
                },
                this::doWithout);
        return next;
    }

    private void doWithout(FallbackChain faulty, RuntimeException failure) {
        failureLog.report("Making a fallback", failure);
    }

    private Params secretsOf(Run run) {
        return run.secrets == null ? Params.NONE : encryptor.decrypt(run.id(), run.secrets, Params.class);
    }

    private SendingRules rulesOf(NotificationHeader header) {
        return snapshots.of(header).rules();
    }
}
