package dev.barid.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.Params;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.memory.Batches;
import dev.barid.infra.memory.ContentMemory;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import dev.barid.workflow.DigestWindowStore.Window;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/**
 * Closes the windows that are due, and collects their events, a bounded number in each transaction. An event's run ends
 * in the transaction that counts it, so it is either cancelled or in exactly one digest.
 */
@Component
class DigestCloser implements OutboxHandler {
    private static final int EVENTS_PER_BATCH = 2_000;

    /** A window, and those of its events that this transaction has locked and may count. */
    private record Closing(Window window, List<Run> events, boolean isComplete) {}

    private final DigestWindowStore windows;
    private final RunStore runs;
    private final RunUnitOfWork unitOfWork;
    private final DigestNotifications digests;
    private final NotificationStore notifications;
    private final TypeSnapshotStore snapshots;
    private final OutboxEntries outbox;
    private final ContentMemory memory;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    DigestCloser(
            DigestWindowStore windows,
            RunStore runs,
            RunUnitOfWork unitOfWork,
            DigestNotifications digests,
            NotificationStore notifications,
            TypeSnapshotStore snapshots,
            OutboxEntries outbox,
            ContentMemory memory,
            FieldEncryptor encryptor,
            Clock clock) {
        this.windows = windows;
        this.runs = runs;
        this.unitOfWork = unitOfWork;
        this.digests = digests;
        this.notifications = notifications;
        this.snapshots = snapshots;
        this.outbox = outbox;
        this.memory = memory;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream().map(WorkflowLanes::digests).toList();
    }

    @Override
    public String step() {
        return "close-digests";
    }

    @Override
    public void process(List<UUID> ids) {
        List<Window> locked = windows.lock(ids);
        Instant now = clock.instant();
        Predicate<Window> isDue =
                window -> window.closed() || !window.closesAt().isAfter(now);
        outbox.addSharedTimers(
                locked.stream().filter(isDue.negate()).map(Window::timer).toList());
        List<Window> due = locked.stream().filter(isDue).toList();
        if (due.isEmpty()) {
            return;
        }

        List<RunStore.Member> members =
                runs.membersOf(due.stream().map(Window::id).toList(), EVENTS_PER_BATCH);
        List<Run> events =
                runs.lockUnfinished(members.stream().map(RunStore.Member::runId).toList());
        Map<UUID, List<Run>> counted = unitOfWork.applyControls(events, now).stream()
                .collect(groupingBy(run -> requireNonNull(run.windowId())));
        // A full batch may have left events of its last window, and has not reached the windows after that.
        UUID cutAt = members.size() < EVENTS_PER_BATCH
                ? null
                : members.get(members.size() - 1).windowId();
        List<Closing> closings = due.stream()
                .map(window -> new Closing(
                        window,
                        counted.getOrDefault(window.id(), List.of()),
                        cutAt == null || window.id().compareTo(cutAt) < 0))
                .toList();

        Map<UUID, Encrypted> shared = notifications.sharedParams(Run.notificationsOf(events));
        memory.inBatches(closings, closing -> sizeOf(closing, shared), batch -> collect(batch, shared, now));
        unitOfWork.save(events);
    }

    /** Events are opened one at a time, and only the latest and a bounded length of items are kept. */
    private static long sizeOf(Closing closing, Map<UUID, Encrypted> shared) {
        LongSummaryStatistics sizes = closing.events().stream()
                .mapToLong(run -> (long) requireNonNull(shared.get(run.header().notificationId()))
                                .size()
                        + requireNonNull(run.recipient).size())
                .summaryStatistics();
        Encrypted collected = closing.window().collected();
        return Math.min(sizes.getSum(), Math.max(sizes.getMax(), Batches.MAX_STORED_BYTES))
                + (collected == null ? 0 : collected.size());
    }

    private void collect(List<Closing> batch, Map<UUID, Encrypted> shared, Instant now) {
        var complete = new ArrayList<Window>();
        var unfinished = new ArrayList<Window>();
        var ready = new ArrayList<DigestNotifications.Digest>();
        for (Closing closing : batch) {
            Window window = closing.window();
            Optional<CollectedEvents> collected = collect(closing, shared, now);
            if (closing.isComplete()) {
                complete.add(window);
                collected.ifPresent(events -> ready.add(new DigestNotifications.Digest(events, window.closesAt())));
            } else {
                unfinished.add(window.closedWith(collected
                        .map(events -> encryptor.encrypt(window.id(), events))
                        .orElse(null)));
            }
        }
        windows.remove(complete);
        windows.close(unfinished);
        outbox.addSharedTimers(unfinished.stream().map(Window::timer).toList());
        digests.send(ready);
    }

    /** Empty for a window whose events were all cancelled, or that had only its leading event. */
    private Optional<CollectedEvents> collect(Closing closing, Map<UUID, Encrypted> shared, Instant now) {
        Encrypted stored = closing.window().collected();
        CollectedEvents before =
                stored == null ? null : encryptor.decrypt(closing.window().id(), stored, CollectedEvents.class);
        List<Run> events = closing.events();
        if (events.isEmpty()) {
            return Optional.ofNullable(before);
        }
        TypeSnapshot snapshot = snapshots.of(events.get(events.size() - 1).header());
        CollectedEvents collected = CollectedEvents.add(before, events, snapshot, run -> open(run, shared));
        events.forEach(run -> run.digestedInto(collected.digestId(), now));
        return Optional.of(collected);
    }

    private CollectedEvents.Event open(Run run, Map<UUID, Encrypted> shared) {
        UUID notificationId = run.header().notificationId();
        AudienceMember member = encryptor.decrypt(run.id(), requireNonNull(run.recipient), AudienceMember.class);
        Params params = encryptor.decrypt(notificationId, requireNonNull(shared.get(notificationId)), Params.class);
        return new CollectedEvents.Event(
                notificationId, run.startedAt(), member.withColumns(params.overriddenBy(member.columns())));
    }
}
