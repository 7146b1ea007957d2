package dev.barid.notification.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.dispatch.outbox.Outbox;
import dev.barid.notification.Addressees;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.Ledger;
import dev.barid.notification.delivery.Planner;
import dev.barid.notification.delivery.StatusReason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Splits notifications into deliveries: one for each recipient and channel. */
@Component
public class FanOut {
    /** Two recipients with the same address and parameters would get the same message. */
    private record Message(Channel channel, String address, Params params, Params secrets) {}

    private final Outbox outbox;
    private final NotificationStore notifications;
    private final Editions editions;
    private final Planner planner;
    private final Ledger ledger;

    FanOut(Outbox outbox, NotificationStore notifications, Editions editions, Planner planner, Ledger ledger) {
        this.outbox = outbox;
        this.notifications = notifications;
        this.editions = editions;
        this.planner = planner;
        this.ledger = ledger;
    }

    public void split(Outbox.Relayed message) {
        outbox.consume(
                message,
                ids -> ledger.add(notifications.takeUnplanned(ids).stream()
                        .flatMap(notification -> deliveriesOf(notification).stream())
                        .toList()));
    }

    private List<Delivery> deliveriesOf(NotificationStore.Unplanned notification) {
        SendingRules rules = editions.of(notification.origin()).rules();
        var deliveries = new ArrayList<Delivery>();
        var seen = new HashSet<Message>();
        for (Addressees.Entry entry : notification.addressees().entries()) {
            for (Channel channel : rules.channels()) {
                Delivery delivery = planner.plan(
                        notification.origin(),
                        channel,
                        entry.addressee(),
                        notification.addressees().secrets().and(entry.secrets()));
                if (firstMessage(rules, channel, entry)
                        .filter(first -> !seen.add(first))
                        .isPresent()) {
                    delivery.stop(StatusReason.DUPLICATE);
                }
                deliveries.add(delivery);
            }
        }
        return deliveries;
    }

    /** On the channel itself or, for want of an address, on its fallback. */
    private static Optional<Message> firstMessage(SendingRules rules, Channel first, Addressees.Entry entry) {
        return rules.chainFrom(first).stream()
                .flatMap(channel -> entry.addressee().contact().addressOn(channel).stream()
                        .map(address -> new Message(
                                channel,
                                address.toLowerCase(Locale.ROOT),
                                entry.addressee().params(),
                                entry.secrets())))
                .findFirst();
    }
}
