package dev.barid.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.MessageOutcome;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.Workflow;
import dev.barid.catalog.template.Params;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.DeliveryUnitOfWork;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Shards;
import dev.barid.infra.memory.Batches;
import dev.barid.infra.memory.ContentMemory;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.RenderCheck;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import dev.barid.recipient.ProfileStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Looks at the runs whose timer has fired, or of whose message there is news. */
@Component
class RunWakeups implements OutboxHandler {
    /** Runs of one notification, whose shared parameters are decrypted once for them all. */
    private record Slice(List<Run> runs, long bytes) {
        /** Each run may render the shared parameters again, which takes time and no lasting memory. */
        private static final int RENDERED_PER_STORED_BYTE = 16;

        static List<Slice> of(List<Run> runs, int sharedBytes) {
            ToLongFunction<Run> own = run -> requireNonNull(run.recipient).size();
            return Batches.splitByBytes(runs, run -> own.applyAsLong(run) + sharedBytes / RENDERED_PER_STORED_BYTE)
                    .stream()
                    .map(some -> new Slice(
                            some, sharedBytes + some.stream().mapToLong(own).sum()))
                    .toList();
        }
    }

    private final RunStore store;
    private final RunUnitOfWork unitOfWork;
    private final WorkflowRunner runner;
    private final NotificationStore notifications;
    private final DeliveryStore deliveries;
    private final ProfileStore profiles;
    private final TypeSnapshotStore snapshots;
    private final RenderCheckFactory renderChecks;
    private final OutboxEntries outbox;
    private final ContentMemory memory;
    private final FieldEncryptor encryptor;
    private final Clock clock;
    private final FallbackRuns fallbacks;
    private final DeliveryUnitOfWork deliveryUnitOfWork;
    private final Shards shards;

    RunWakeups(
            RunStore store,
            RunUnitOfWork unitOfWork,
            WorkflowRunner runner,
            NotificationStore notifications,
            DeliveryStore deliveries,
            ProfileStore profiles,
            TypeSnapshotStore snapshots,
            RenderCheckFactory renderChecks,
            OutboxEntries outbox,
            ContentMemory memory,
            FieldEncryptor encryptor,
            Clock clock,
            FallbackRuns fallbacks,
            DeliveryUnitOfWork deliveryUnitOfWork,
            Shards shards) {
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.runner = runner;
        this.notifications = notifications;
        this.deliveries = deliveries;
        this.profiles = profiles;
        this.snapshots = snapshots;
        this.renderChecks = renderChecks;
        this.outbox = outbox;
        this.memory = memory;
        this.encryptor = encryptor;
        this.clock = clock;
        this.fallbacks = fallbacks;
        this.deliveryUnitOfWork = deliveryUnitOfWork;
        this.shards = shards;
    }

    /** In the transaction that saves the deliveries. The look comes after its commit, and so sees them. */
    @EventListener
    void onNews(DeliveryUnitOfWork.News news) {
        news.deliveries().stream()
                .filter(this::mayEndAWait)
                .map(Delivery::plan)
                .collect(groupingBy(plan -> plan.header().trafficClass()))
                .forEach((trafficClass, plans) -> outbox.add(WorkflowLanes.runs(trafficClass), store.awaiting(plans)));
    }

    private boolean mayEndAWait(Delivery delivery) {
        DeliveryState state = delivery.state();
        if (state.isPending() || state == DeliveryState.PROVIDER_ACCEPTED) {
            return false;
        }
        Workflow workflow = snapshots.of(delivery.plan().header()).workflow();
        Set<MessageOutcome> awaited = workflow == null ? Set.of() : workflow.awaitedOutcomes();
        // An arrival ends the wait for a failure too.
        return awaited.contains(MessageOutcome.FAILED)
                || (awaited.contains(MessageOutcome.DELIVERED) && state.hasArrived())
                || (awaited.contains(MessageOutcome.READ) && state == DeliveryState.READ);
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream().map(WorkflowLanes::runs).toList();
    }

    @Override
    public String step() {
        return "advance-runs";
    }

    @Override
    public void process(List<UUID> ids) {
        // While a worker is down no receipt is applied, and a run would take a delivered message for an undelivered
        // one.
        shards.requireReachable();
        fallBack(store.awaitingFallback(ids));
        takeSteps(store.lockWithStepsOutsideWindows(ids));
    }

    private void fallBack(List<Run> waiting) {
        if (!waiting.isEmpty()) {
            List<Delivery> locked = deliveries.lock(
                    waiting.stream().flatMap(run -> run.deliveries().stream()).toList());
            List<Delivery> unlinked = locked.stream()
                    .filter(delivery -> delivery.fallbackId() == null)
                    .toList();
            List<Delivery> made = fallbacks.review(waiting.stream().map(Run::id).toList(), locked, clock.instant());
            deliveryUnitOfWork.add(made);
            deliveryUnitOfWork.save(unlinked.stream()
                    .filter(delivery -> delivery.fallbackId() != null)
                    .toList());
        }
    }

    private void takeSteps(List<Run> locked) {
        if (locked.isEmpty()) {
            return;
        }
        List<Run> going = unitOfWork.applyControls(locked, clock.instant());
        unitOfWork.save(
                locked.stream().filter(run -> run.state() != RunState.WAITING).toList());

        Map<UUID, Encrypted> shared = notifications.sharedParams(Run.notificationsOf(going));
        var slices = new ArrayList<Slice>();
        going.stream()
                .collect(groupingBy(run -> run.header().notificationId(), LinkedHashMap::new, toList()))
                .forEach((id, runs) -> slices.addAll(
                        Slice.of(runs, requireNonNull(shared.get(id)).size())));
        memory.inBatches(
                slices,
                Slice::bytes,
                batch -> advance(
                        batch.stream().flatMap(slice -> slice.runs().stream()).toList(), shared));
    }

    private void advance(List<Run> runs, Map<UUID, Encrypted> shared) {
        Map<UUID, Delivery> messages =
                deliveries
                        .read(runs.stream()
                                .flatMap(run -> run.deliveries().stream())
                                .toList())
                        .stream()
                        .collect(toMap(Delivery::id, delivery -> delivery));
        var checks = new HashMap<UUID, RenderCheck>();
        var loaded = new ArrayList<LoadedRun>();
        for (Run run : runs) {
            NotificationHeader header = run.header();
            loaded.add(new LoadedRun(
                    run,
                    checks.computeIfAbsent(
                            header.notificationId(),
                            id -> renderChecks.of(
                                    header.tenant(),
                                    snapshots.of(header),
                                    encryptor.decrypt(id, requireNonNull(shared.get(id)), Params.class))),
                    encryptor.decrypt(run.id(), requireNonNull(run.recipient), AudienceMember.class),
                    run.deliveries().stream()
                            .map(messages::get)
                            .filter(Objects::nonNull)
                            .collect(toCollection(ArrayList::new))));
        }
        runner.advance(loaded, profiles.directoryOf(LoadedRun.usersAmong(loaded)));
    }
}
