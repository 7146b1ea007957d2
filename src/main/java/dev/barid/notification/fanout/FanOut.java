package dev.barid.notification.fanout;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.outbox.Outbox;
import dev.barid.notification.Addressee;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.Queues;
import dev.barid.notification.Trials;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.Ledger;
import dev.barid.notification.delivery.Planner;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.memory.Batches;
import dev.barid.platform.memory.ContentMemory;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Splits notifications that are due at once, each in one commit. A campaign goes by {@code Pacer} instead. */
@Component
public class FanOut {
    /** A notification's weight in the outbox is its recipients, or its size in these units if that is more. */
    private static final int BYTES_LIKE_A_RECIPIENT = 2 << 10;

    /** Shared parameters are rendered for each recipient. A transaction that did that for long would time out as idle. */
    private static final long RENDERED_BETWEEN_STATEMENTS = 32 << 20;

    /** One recipient's deliveries, which are made when they are about to be saved. */
    public record Pending(NotificationStore.Unplanned notification, Supplier<List<Delivery>> deliveries) {}

    private final Outbox outbox;
    private final NotificationStore notifications;
    private final ProfileStore profiles;
    private final Editions editions;
    private final Planner planner;
    private final Ledger ledger;
    private final Trials trials;
    private final ContentMemory memory;

    FanOut(
            Outbox outbox,
            NotificationStore notifications,
            ProfileStore profiles,
            Editions editions,
            Planner planner,
            Ledger ledger,
            Trials trials,
            ContentMemory memory) {
        this.outbox = outbox;
        this.notifications = notifications;
        this.profiles = profiles;
        this.editions = editions;
        this.planner = planner;
        this.ledger = ledger;
        this.trials = trials;
        this.memory = memory;
    }

    /** In the transaction that stores the notification. */
    public void start(Origin origin, SendingRules rules, int weight) {
        if (rules.ordered()) {
            // In the outbox, a later request could pass it.
            splitNow(List.of(origin.notificationId()));
        } else {
            startLater(Map.of(origin, weight));
        }
    }

    /** Likewise, for those that are not ordered, each with its weight. */
    public void startLater(Map<Origin, Integer> accepted) {
        record Alike(TrafficClass trafficClass, String tenant, int weight) {}
        var groups = new LinkedHashMap<Alike, List<UUID>>();
        accepted.forEach((origin, weight) -> groups.computeIfAbsent(
                        new Alike(origin.trafficClass(), origin.tenant(), weight), any -> new ArrayList<>())
                .add(origin.notificationId()));
        groups.forEach(
                (alike, ids) -> outbox.add(Queues.fanOut(alike.trafficClass()), ids, alike.tenant(), alike.weight()));
    }

    /** Light notifications pass heavy ones, so a login code waits for neither a long list nor a large one. */
    public static int weightOf(NotificationStore.Fresh notification, int recipients) {
        return Math.max(recipients, notification.size() / BYTES_LIKE_A_RECIPIENT);
    }

    public void split(Outbox.Relayed message) {
        outbox.consume(message, this::splitNow);
    }

    private void splitNow(List<UUID> ids) {
        memory.inBatches(notifications.lockUnplanned(ids), NotificationStore.Unplanned::size, this::splitBatch);
        notifications.markPlanned(ids);
    }

    private void splitBatch(List<NotificationStore.Unplanned> batch) {
        List<NotificationStore.Opened> requests =
                batch.stream().map(notifications::open).toList();
        Directory directory = profiles.directoryOf(requests.stream()
                .flatMap(request -> request.members().stream()
                        .flatMap(member -> member
                                .contact()
                                .keyIn(request.notification().origin().tenant())
                                .stream())));
        var pending = new ArrayList<Pending>();
        for (NotificationStore.Opened request : requests) {
            NotificationStore.Unplanned notification = request.notification();
            Origin origin = notification.origin();
            Splitter splitter = splitterOf(request);
            SendingRules rules = editions.of(origin).rules();
            var repeats = new Repeats(rules);
            StatusReason stop = notification.control() == Control.CANCELLED ? StatusReason.CANCELLED : null;
            for (Member member : request.members()) {
                Member marked = repeats.mark(member, Addressee.of(origin.tenant(), rules, member, directory));
                pending.add(new Pending(notification, () -> splitter.deliveriesOf(origin, marked, directory, stop)));
            }
        }
        save(pending);
    }

    public Splitter splitterOf(NotificationStore.Opened request) {
        Origin origin = request.notification().origin();
        return new Splitter(planner, trials, origin.tenant(), editions.of(origin), request.shared());
    }

    /** In the caller's transaction. */
    public void save(List<Pending> recipients) {
        for (List<Pending> batch :
                Batches.of(recipients, one -> one.notification().params().size(), RENDERED_BETWEEN_STATEMENTS)) {
            ledger.add(batch.stream()
                    .flatMap(one -> one.deliveries().get().stream())
                    .toList());
        }
    }
}
