package dev.barid.delivery.fanout;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryUnitOfWork;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.memory.Batches;
import dev.barid.infra.memory.ContentMemory;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.AwaitingFanOut;
import dev.barid.notification.model.NotificationStore.Decrypted;
import dev.barid.notification.model.NotificationStore.NewNotification;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.RenderCheck;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.notification.model.ScheduledRequestStore;
import dev.barid.notification.model.ScheduledRequestStore.ScheduledRequest;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Creates the deliveries of requests, each in one commit: a small one that is due at once in the commit that accepts
 * it, and any other by way of the outbox. Campaigns reuse its parts.
 */
@Component
public class FanOut implements OutboxHandler {
    /** A request within both limits is small. They bound how long the others in a shared commit wait for it. */
    private static final int SMALL_RECIPIENTS = 10;

    private static final int SMALL_PARAMS_LENGTH = 8_000;

    /** A notification's weight in the outbox is its number of recipients, or its size in these units if greater. */
    private static final int BYTES_PER_WEIGHT = 2 << 10;

    /** Bounds the rendering between two statements, or PostgreSQL would end the transaction as idle. */
    private static final long MAX_RENDERED_BYTES_PER_STATEMENT = 32 << 20;

    /** One recipient's deliveries, which are created only just before they are saved. */
    public record Pending(AwaitingFanOut notification, Supplier<List<Delivery>> deliveries) {}

    /**
     * A notification that is ready to be inserted and then {@linkplain #start started}.
     *
     * @param dueAt null if it is due at once
     */
    public record Request(
            NewNotification row,
            RenderCheck renderCheck,
            List<AudienceMember> members,
            @Nullable Instant dueAt) {
        public NotificationHeader header() {
            return row.header();
        }
    }

    private final OutboxEntries outbox;
    private final NotificationStore notifications;
    private final ProfileStore profiles;
    private final TypeSnapshotStore snapshots;
    private final DeliveryPlanner planner;
    private final DeliveryUnitOfWork unitOfWork;
    private final RenderCheckFactory renderChecks;
    private final ContentMemory memory;
    private final ScheduledRequestStore scheduled;

    FanOut(
            OutboxEntries outbox,
            NotificationStore notifications,
            ProfileStore profiles,
            TypeSnapshotStore snapshots,
            DeliveryPlanner planner,
            DeliveryUnitOfWork unitOfWork,
            RenderCheckFactory renderChecks,
            ContentMemory memory,
            ScheduledRequestStore scheduled) {
        this.scheduled = scheduled;
        this.outbox = outbox;
        this.notifications = notifications;
        this.profiles = profiles;
        this.snapshots = snapshots;
        this.planner = planner;
        this.unitOfWork = unitOfWork;
        this.renderChecks = renderChecks;
        this.memory = memory;
    }

    /** Needs no transaction. Only a request that is scheduled, or not small, stores its recipients. */
    public Request prepare(
            Notification notification, RenderCheck renderCheck, List<AudienceMember> members, @Nullable Instant dueAt) {
        ParamSpecs specs = renderCheck.snapshot().params();
        Params shared = renderCheck.shared();
        NewNotification row = dueAt == null && isSmall(shared, members)
                ? notifications.encryptWithoutRecipients(notification, specs, shared)
                : notifications.encrypt(notification, specs, shared, members);
        return new Request(row, renderCheck, members, dueAt);
    }

    /** Whether a request can wait on a timer. Timers that fire together keep no order. */
    public static boolean canSchedule(RenderCheck renderCheck, List<AudienceMember> members) {
        return !renderCheck.snapshot().rules().ordered() && isSmall(renderCheck.shared(), members);
    }

    private static boolean isSmall(Params shared, List<AudienceMember> members) {
        if (members.size() > SMALL_RECIPIENTS) {
            return false;
        }
        long length = RenderCheck.lengthOf(shared);
        for (AudienceMember member : members) {
            length += RenderCheck.lengthOf(member.columns());
        }
        return length <= SMALL_PARAMS_LENGTH;
    }

    /** Call this in the transaction that has inserted the requests. An ordered request must come by itself. */
    public void start(List<Request> requests) {
        record Group(TrafficClass trafficClass, String tenant) {}
        var small = new ArrayList<Request>();
        var later = new ArrayList<Request>();
        var queued = new LinkedHashMap<Group, Map<UUID, Integer>>();
        for (Request request : requests) {
            NotificationHeader header = request.header();
            Encrypted recipients = request.row().recipients();
            if (recipients == null) {
                small.add(request);
            } else if (request.dueAt() != null) {
                later.add(request);
            } else if (request.renderCheck().snapshot().rules().ordered()) {
                // In the outbox, a later request could overtake this request.
                process(List.of(header.notificationId()));
            } else {
                // Light notifications overtake heavy ones.
                int bytes = request.row().params().size() + recipients.size();
                queued.computeIfAbsent(new Group(header.trafficClass(), header.tenant()), any -> new LinkedHashMap<>())
                        .put(header.notificationId(), Math.max(request.members().size(), bytes / BYTES_PER_WEIGHT));
            }
        }
        splitSmall(small);
        schedule(later);
        queued.forEach((group, weights) ->
                outbox.addEach(NotificationLanes.fanOut(group.trafficClass()), group.tenant(), weights));
    }

    private void schedule(List<Request> requests) {
        if (requests.isEmpty()) {
            return;
        }
        var rows = new ArrayList<ScheduledRequest>();
        var timers = new ArrayList<OutboxEntries.Timer>();
        for (Request request : requests) {
            NotificationHeader header = request.header();
            Instant dueAt = requireNonNull(request.dueAt());
            int recipients = request.members().size();
            rows.add(new ScheduledRequest(header.notificationId(), header.tenant(), dueAt, recipients));
            Lane lane = NotificationLanes.fanOut(header.trafficClass());
            timers.add(new OutboxEntries.Timer(lane, header.tenant(), header.notificationId(), recipients, dueAt));
        }
        scheduled.add(rows);
        outbox.addTimers(timers);
    }

    private void splitSmall(List<Request> requests) {
        if (requests.isEmpty()) {
            return;
        }
        UserDirectory directory = profiles.directoryOf(requests.stream()
                .flatMap(request -> AudienceMember.usersAmong(request.header().tenant(), request.members())));
        var deliveries = new ArrayList<Delivery>();
        for (Request request : requests) {
            split(request.row().notification(), request.renderCheck(), request.members(), directory)
                    .forEach(recipient -> deliveries.addAll(recipient.get()));
        }
        unitOfWork.add(deliveries);
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream().map(NotificationLanes::fanOut).toList();
    }

    @Override
    public String step() {
        return "split-into-deliveries";
    }

    @Override
    public void process(List<UUID> ids) {
        memory.inBatches(notifications.lockForFanOut(ids), AwaitingFanOut::size, this::splitBatch);
        notifications.markFannedOut(ids);
    }

    private void splitBatch(List<AwaitingFanOut> batch) {
        List<Decrypted> requests = batch.stream().map(notifications::decrypt).toList();
        UserDirectory directory = profiles.directoryOf(requests.stream()
                .flatMap(request ->
                        AudienceMember.usersAmong(request.encrypted().header().tenant(), request.members())));
        Set<UUID> onTimers = scheduled
                .find(batch.stream()
                        .map(request -> request.header().notificationId())
                        .toList())
                .keySet();
        var pending = new ArrayList<Pending>();
        for (Decrypted request : requests) {
            AwaitingFanOut stored = request.encrypted();
            boolean onTimer = onTimers.contains(stored.header().notificationId());
            split(stored.notification(), renderCheckOf(request), request.members(), directory)
                    .forEach(recipient -> pending.add(
                            new Pending(stored, onTimer ? () -> markScheduled(recipient.get()) : recipient)));
        }
        save(pending);
    }

    private static List<Delivery> markScheduled(List<Delivery> deliveries) {
        deliveries.forEach(Delivery::markScheduled);
        return deliveries;
    }

    /** Returns what creates each member's deliveries. */
    private List<Supplier<List<Delivery>>> split(
            Notification notification, RenderCheck renderCheck, List<AudienceMember> members, UserDirectory directory) {
        NotificationHeader header = notification.header();
        SendingRules rules = renderCheck.snapshot().rules();
        StatusReason stopReason = notification.control() == ControlState.CANCELLED ? StatusReason.CANCELLED : null;
        var splitter = new RecipientSplitter(planner, renderCheck);
        var duplicates = new DuplicateMarker(rules);
        var recipients = new ArrayList<Supplier<List<Delivery>>>();
        for (AudienceMember given : members) {
            AudienceMember member = duplicates.mark(given, Addressee.of(header.tenant(), rules, given, directory));
            recipients.add(() -> splitter.deliveriesOf(header, member, directory, stopReason));
        }
        return recipients;
    }

    public RecipientSplitter splitterOf(Decrypted request, Supplier<UUID> newIds) {
        return new RecipientSplitter(planner, renderCheckOf(request), newIds);
    }

    private RenderCheck renderCheckOf(Decrypted request) {
        NotificationHeader header = request.encrypted().header();
        return renderChecks.of(header.tenant(), snapshots.of(header), request.shared());
    }

    /** Joins the caller's transaction. */
    public void save(List<Pending> recipients) {
        for (List<Pending> batch : Batches.splitByBytes(
                recipients, recipient -> recipient.notification().params().size(), MAX_RENDERED_BYTES_PER_STATEMENT)) {
            unitOfWork.add(batch.stream()
                    .flatMap(recipient -> recipient.deliveries().get().stream())
                    .toList());
        }
    }
}
