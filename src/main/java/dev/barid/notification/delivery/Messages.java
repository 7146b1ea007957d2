package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Content;
import dev.barid.catalog.Params;
import dev.barid.notification.Addressee;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Payloads;
import dev.barid.notification.SharedCache;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.memory.ContentMemory;
import dev.barid.platform.memory.Footprint;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.consent.Link;
import dev.barid.recipient.consent.Links;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Puts together what a delivery says. */
@Component
class Messages {
    /** A notification's shared parameters. They are opened when asked for, so a damaged value fails only its own deliveries. */
    record Shared(int size, Supplier<Params> params) {}

    /** @param size of the parameters that were opened and of the text that was written */
    record Rendered(String to, Content content, long size) {}

    private final SharedCache<Params> largeParams = new SharedCache<>();
    private final NotificationStore notifications;
    private final Editions editions;
    private final Planner planner;
    private final Links links;
    private final Subjects subjects;
    private final ContentMemory memory;
    private final Vault vault;

    Messages(
            NotificationStore notifications,
            Editions editions,
            Planner planner,
            Links links,
            Subjects subjects,
            ContentMemory memory,
            Vault vault) {
        this.notifications = notifications;
        this.editions = editions;
        this.planner = planner;
        this.links = links;
        this.subjects = subjects;
        this.memory = memory;
        this.vault = vault;
    }

    /** By notification. They are read when the first is asked for. */
    Function<UUID, Shared> sharedOf(List<Delivery> deliveries) {
        var stored = SingletonSupplier.of(() -> notifications.sharedParams(Delivery.notificationsOf(deliveries)));
        var shared = new HashMap<UUID, Shared>();
        return notification -> shared.computeIfAbsent(
                notification, id -> sharedIn(id, requireNonNull(stored.obtain().get(id))));
    }

    Function<UUID, Params> sharedParamsOf(List<Delivery> deliveries) {
        return sharedOf(deliveries).andThen(shared -> shared.params().get());
    }

    private Shared sharedIn(UUID id, Sealed sealed) {
        Supplier<Params> open = () -> vault.open(id, sealed, Params.class);
        return new Shared(
                sealed.size(),
                sealed.isSmall()
                        ? SingletonSupplier.of(open)::obtain
                        : () -> largeParams.get(id, Footprint.ofStored(sealed.size()), open));
    }

    Params paramsOf(Delivery delivery, Function<UUID, Params> shared) {
        return paramsOf(
                delivery,
                planner.addresseeOf(delivery),
                shared.apply(delivery.plan().origin().notificationId()));
    }

    Rendered render(Delivery delivery, Shared shared, URI link) {
        Plan plan = delivery.plan();
        long stored = (long) shared.size() + plan.addressee().size();
        return memory.with(stored, () -> {
            Addressee addressee = planner.addresseeOf(delivery);
            Content content = editions.of(plan.origin())
                    .render(
                            plan.channel(),
                            addressee.contact().locale(),
                            paramsOf(delivery, addressee, shared.params().get()),
                            link.toString());
            return new Rendered(
                    addressee.addressOn(plan.channel()).orElseThrow(), content, stored + Payloads.lengthOf(content));
        });
    }

    URI linkOf(Plan plan) {
        return links.urlOf(new Link(
                plan.origin().tenant(),
                editions.of(plan.origin()).rules().type(),
                plan.channel(),
                requireNonNull(plan.addressHash()),
                plan.userId() == null ? null : subjects.ofUser(plan.userId())));
    }

    private Params paramsOf(Delivery delivery, Addressee addressee, Params shared) {
        return shared.and(addressee.params()).and(planner.secretsOf(delivery));
    }
}
