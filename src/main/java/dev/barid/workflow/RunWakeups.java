package dev.barid.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;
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
import dev.barid.infra.memory.ContentMemory;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Looks at the runs whose timer has fired, or of whose message there is news. */
@Component
class RunWakeups implements OutboxHandler {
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
            Clock clock) {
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
        List<Run> locked = store.lockOutsideWindows(ids);
        if (locked.isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        Map<UUID, ControlState> halted = notifications.pausedOrCancelled(Run.notificationsOf(locked));
        Map<Boolean, List<Run>> byGoingOn = locked.stream()
                .collect(partitioningBy(
                        run -> run.obey(halted.getOrDefault(run.header().notificationId(), ControlState.ACTIVE), now)));
        unitOfWork.save(requireNonNull(byGoingOn.get(false)));

        List<Run> going = requireNonNull(byGoingOn.get(true));
        Map<UUID, Encrypted> shared = notifications.sharedParams(Run.notificationsOf(going));
        memory.inBatches(
                going,
                run -> (long) requireNonNull(shared.get(run.header().notificationId()))
                                .size()
                        + requireNonNull(run.recipient).size(),
                batch -> advance(batch, shared));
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
