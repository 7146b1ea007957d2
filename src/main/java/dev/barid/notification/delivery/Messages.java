package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Content;
import dev.barid.catalog.Params;
import dev.barid.notification.Addressee;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.consent.Link;
import dev.barid.recipient.consent.Links;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Puts together what a delivery says. */
@Component
class Messages {
    private final NotificationStore notifications;
    private final Editions editions;
    private final Planner planner;
    private final Links links;
    private final Subjects subjects;

    Messages(NotificationStore notifications, Editions editions, Planner planner, Links links, Subjects subjects) {
        this.notifications = notifications;
        this.editions = editions;
        this.planner = planner;
        this.links = links;
        this.subjects = subjects;
    }

    /** By notification. They are read when the first is asked for. */
    Function<UUID, Params> sharedParamsOf(List<Delivery> deliveries) {
        Supplier<Function<UUID, Params>> read =
                SingletonSupplier.of(() -> notifications.sharedParams(Delivery.notificationsOf(deliveries)));
        return notification -> requireNonNull(read.get()).apply(notification);
    }

    Params paramsOf(Delivery delivery, Function<UUID, Params> shared) {
        return paramsOf(delivery, planner.addresseeOf(delivery), shared);
    }

    Content contentOf(Delivery delivery, Addressee addressee, Function<UUID, Params> shared, URI link) {
        Plan plan = delivery.plan();
        return editions.of(plan.origin())
                .render(
                        plan.channel(),
                        addressee.contact().locale(),
                        paramsOf(delivery, addressee, shared),
                        link.toString());
    }

    URI linkOf(Plan plan) {
        return links.urlOf(new Link(
                plan.origin().tenant(),
                editions.of(plan.origin()).rules().type(),
                plan.channel(),
                requireNonNull(plan.addressHash()),
                plan.userId() == null ? null : subjects.ofUser(plan.userId())));
    }

    private Params paramsOf(Delivery delivery, Addressee addressee, Function<UUID, Params> shared) {
        return shared.apply(delivery.plan().origin().notificationId())
                .and(addressee.params())
                .and(planner.secretsOf(delivery));
    }
}
