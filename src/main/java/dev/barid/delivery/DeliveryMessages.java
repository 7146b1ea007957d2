package dev.barid.delivery;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.Params;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.memory.ContentMemory;
import dev.barid.infra.memory.HeapEstimate;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.NotificationCache;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.PayloadLoader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.consent.SignedLinks;
import dev.barid.recipient.consent.UnsubscribeLink;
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
public class DeliveryMessages {
    /** A notification's shared parameters. They are opened when asked for, so a damaged value fails only its own deliveries. */
    record Shared(int size, Supplier<Params> params) {}

    /** @param size of the parameters that were opened and of the text that was written */
    record Rendered(String to, MessageContent content, long size) {}

    private final NotificationCache<Params> largeParams = new NotificationCache<>();
    private final NotificationStore notifications;
    private final TypeSnapshotStore snapshots;
    private final DeliveryPlanner planner;
    private final SignedLinks links;
    private final IdentityHasher hasher;
    private final ContentMemory memory;
    private final FieldEncryptor encryptor;
    private final Catalog catalog;

    DeliveryMessages(
            NotificationStore notifications,
            TypeSnapshotStore snapshots,
            DeliveryPlanner planner,
            SignedLinks links,
            IdentityHasher hasher,
            ContentMemory memory,
            FieldEncryptor encryptor,
            Catalog catalog) {
        this.notifications = notifications;
        this.snapshots = snapshots;
        this.planner = planner;
        this.links = links;
        this.hasher = hasher;
        this.memory = memory;
        this.encryptor = encryptor;
        this.catalog = catalog;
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

    private Shared sharedIn(UUID id, Encrypted encrypted) {
        Supplier<Params> open = () -> encryptor.decrypt(id, encrypted, Params.class);
        return new Shared(
                encrypted.size(),
                encrypted.isSmall()
                        ? SingletonSupplier.of(open)::obtain
                        : () -> largeParams.get(id, HeapEstimate.ofStored(encrypted.size()), open));
    }

    Params paramsOf(Delivery delivery, Function<UUID, Params> shared) {
        return paramsOf(
                delivery,
                planner.addresseeOf(delivery),
                shared.apply(delivery.plan().header().notificationId()));
    }

    Rendered render(Delivery delivery, Shared shared, URI link, int unreadCount) {
        DeliveryPlan plan = delivery.plan();
        long stored = (long) shared.size() + plan.addressee().size();
        return memory.withReserved(stored, () -> {
            Addressee addressee = planner.addresseeOf(delivery);
            MessageContent content = snapshots
                    .of(plan.header())
                    .render(
                            plan.channel(),
                            addressee.values().withUnreadCount(unreadCount),
                            paramsOf(delivery, addressee, shared.params().get()),
                            link.toString());
            return new Rendered(
                    addressee.targetOn(plan.channel()),
                    withAllowedCopies(content, plan),
                    stored + PayloadLoader.lengthOf(content));
        });
    }

    /** Policy judges only a mail's recipient, and a rehearsal must not reach others through its copies. */
    private MessageContent withAllowedCopies(MessageContent content, DeliveryPlan plan) {
        return content.copies() == 0
                ? content
                : catalog.tenant(plan.header().tenant())
                        .map(Tenant::rehearsal)
                        .map(rehearsal -> rehearsal.withListedCopies(content))
                        .orElse(content);
    }

    /** Of the part by which a provider's list shows a message. */
    public String hashOf(MessageContent content) {
        return encryptor.fingerprint(content.find(MessagePart.BODY)
                .or(() -> content.find(MessagePart.SUBJECT))
                .orElse(""));
    }

    /** Renders it again. */
    String hashOf(Delivery delivery, Function<UUID, Shared> shared) {
        DeliveryPlan plan = delivery.plan();
        return hashOf(render(delivery, shared.apply(plan.header().notificationId()), linkOf(plan), 0)
                .content());
    }

    URI linkOf(DeliveryPlan plan) {
        return links.urlOf(new UnsubscribeLink(
                plan.header().tenant(),
                snapshots.of(plan.header()).rules().type(),
                plan.channel(),
                requireNonNull(plan.addressHash()),
                plan.userId() == null ? null : hasher.ofUser(plan.userId())));
    }

    private Params paramsOf(Delivery delivery, Addressee addressee, Params shared) {
        return shared.overriddenBy(addressee.params()).overriddenBy(planner.secretsOf(delivery));
    }
}
