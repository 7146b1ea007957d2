package dev.barid.delivery.fanout;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryUnitOfWork;
import dev.barid.delivery.StatusReason;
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
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Creates the deliveries of notifications that are due at once, each in one commit. Campaigns reuse its parts. */
@Component
public class FanOut implements OutboxHandler {
    /** A notification's weight in the outbox is its number of recipients, or its size in these units if greater. */
    private static final int BYTES_PER_WEIGHT = 2 << 10;

    /** Bounds the rendering between two statements, or PostgreSQL would end the transaction as idle. */
    private static final long MAX_RENDERED_BYTES_PER_STATEMENT = 32 << 20;

    /** One recipient's deliveries, which are created only just before they are saved. */
    public record Pending(AwaitingFanOut notification, Supplier<List<Delivery>> deliveries) {}

    private final OutboxEntries outbox;
    private final NotificationStore notifications;
    private final ProfileStore profiles;
    private final TypeSnapshotStore snapshots;
    private final DeliveryPlanner planner;
    private final DeliveryUnitOfWork unitOfWork;
    private final RenderCheckFactory renderChecks;
    private final ContentMemory memory;

    FanOut(
            OutboxEntries outbox,
            NotificationStore notifications,
            ProfileStore profiles,
            TypeSnapshotStore snapshots,
            DeliveryPlanner planner,
            DeliveryUnitOfWork unitOfWork,
            RenderCheckFactory renderChecks,
            ContentMemory memory) {
        this.outbox = outbox;
        this.notifications = notifications;
        this.profiles = profiles;
        this.snapshots = snapshots;
        this.planner = planner;
        this.unitOfWork = unitOfWork;
        this.renderChecks = renderChecks;
        this.memory = memory;
    }

    /** Call this in the transaction that stores the notification. */
    public void start(NotificationHeader header, SendingRules rules, int weight) {
        if (rules.ordered()) {
            // In the outbox, a later request could overtake this request.
            process(List.of(header.notificationId()));
        } else {
            enqueue(Map.of(header, weight));
        }
    }

    /** Like {@link #start}, for a batch of notifications that are not ordered, each with its weight. */
    public void enqueue(Map<NotificationHeader, Integer> accepted) {
        record Group(TrafficClass trafficClass, String tenant) {}
        var groups = new LinkedHashMap<Group, Map<UUID, Integer>>();
        accepted.forEach((header, weight) -> groups.computeIfAbsent(
                        new Group(header.trafficClass(), header.tenant()), any -> new LinkedHashMap<>())
                .put(header.notificationId(), weight));
        groups.forEach((group, weights) ->
                outbox.addEach(NotificationLanes.fanOut(group.trafficClass()), group.tenant(), weights));
    }

    /** Light notifications overtake heavy ones, so a login code waits for neither many recipients nor large content. */
    public static int weightOf(AwaitingFanOut notification, int recipients) {
        return Math.max(recipients, notification.size() / BYTES_PER_WEIGHT);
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
        var pending = new ArrayList<Pending>();
        for (Decrypted request : requests) {
            NotificationHeader header = request.encrypted().header();
            RecipientSplitter splitter = splitterOf(request);
            SendingRules rules = snapshots.of(header).rules();
            boolean cancelled = request.encrypted().notification().control() == ControlState.CANCELLED;
            StatusReason stopReason = cancelled ? StatusReason.CANCELLED : null;
            var duplicates = new DuplicateMarker(rules);
            for (AudienceMember given : request.members()) {
                AudienceMember member = duplicates.mark(given, Addressee.of(header.tenant(), rules, given, directory));
                pending.add(new Pending(
                        request.encrypted(), () -> splitter.deliveriesOf(header, member, directory, stopReason)));
            }
        }
        save(pending);
    }

    public RecipientSplitter splitterOf(Decrypted request) {
        NotificationHeader header = request.encrypted().header();
        return new RecipientSplitter(planner, renderChecks.of(header.tenant(), snapshots.of(header), request.shared()));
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
