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
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Splits notifications that are due at once, each in one commit. A campaign goes by {@code Pacer} instead. */
@Component
public class FanOut {
    private final Outbox outbox;
    private final NotificationStore notifications;
    private final ProfileStore profiles;
    private final Editions editions;
    private final Planner planner;
    private final Ledger ledger;
    private final Trials trials;

    FanOut(
            Outbox outbox,
            NotificationStore notifications,
            ProfileStore profiles,
            Editions editions,
            Planner planner,
            Ledger ledger,
            Trials trials) {
        this.outbox = outbox;
        this.notifications = notifications;
        this.profiles = profiles;
        this.editions = editions;
        this.planner = planner;
        this.ledger = ledger;
        this.trials = trials;
    }

    /** In the transaction that stores the notification. */
    public void start(Origin origin, SendingRules rules, int recipients) {
        if (rules.ordered()) {
            // In the outbox, a later request could pass it.
            splitNow(List.of(origin.notificationId()));
        } else {
            startLater(Map.of(origin, recipients));
        }
    }

    /** Likewise, for those that are not ordered, each with its number of recipients. */
    public void startLater(Map<Origin, Integer> accepted) {
        record Alike(TrafficClass trafficClass, String tenant, int recipients) {}
        var groups = new LinkedHashMap<Alike, List<UUID>>();
        accepted.forEach((origin, recipients) -> groups.computeIfAbsent(
                        new Alike(origin.trafficClass(), origin.tenant(), recipients), any -> new ArrayList<>())
                .add(origin.notificationId()));
        groups.forEach((alike, ids) ->
                outbox.add(Queues.fanOut(alike.trafficClass()), ids, alike.tenant(), alike.recipients()));
    }

    public void split(Outbox.Relayed message) {
        outbox.consume(message, this::splitNow);
    }

    private void splitNow(List<UUID> ids) {
        List<NotificationStore.Unplanned> unplanned = notifications.takeUnplanned(ids);
        Directory directory = profiles.directoryOf(unplanned.stream()
                .flatMap(notification -> notification.members().stream()
                        .flatMap(member ->
                                member.contact().keyIn(notification.origin().tenant()).stream())));
        var deliveries = new ArrayList<Delivery>();
        for (NotificationStore.Unplanned notification : unplanned) {
            Origin origin = notification.origin();
            Splitter splitter = splitterOf(notification);
            SendingRules rules = editions.of(origin).rules();
            var repeats = new Repeats(rules);
            StatusReason stop = notification.control() == Control.CANCELLED ? StatusReason.CANCELLED : null;
            for (Member member : notification.members()) {
                Member marked = repeats.mark(member, Addressee.of(origin.tenant(), rules, member, directory));
                deliveries.addAll(splitter.deliveriesOf(origin, marked, directory, stop));
            }
        }
        ledger.add(deliveries);
    }

    public Splitter splitterOf(NotificationStore.Unplanned notification) {
        Origin origin = notification.origin();
        return new Splitter(planner, trials, origin.tenant(), editions.of(origin), notification.shared());
    }
}
