package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.account.Accounts;
import dev.barid.callback.CallbackPublisher;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Lease;
import dev.barid.queue.Work;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A {@link Delivery} as {@link Work}. It has a row while it is pending, or has a timer. */
@Component
class DeliveryWork {

    /** What the row has no column for. Its payload is the encrypted addressee. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Data(
            @JsonProperty("edition") String snapshotDigest,
            @JsonProperty("campaign") boolean campaign,
            @JsonProperty("scheduled") @Nullable Boolean scheduled,
            @JsonProperty("row") int row,
            @JsonProperty("country") @Nullable String country,
            @JsonProperty("platform") @Nullable PushPlatform platform,
            @JsonProperty("app") @Nullable String app,
            @JsonProperty("time_zone") @Nullable ZoneId zone,
            @JsonProperty("line") @Nullable UUID orderingKey,
            @JsonProperty("place") @Nullable Long place,
            @JsonProperty("siblings") @Nullable List<UUID> siblings,
            @JsonProperty("fallback_of") @Nullable UUID fallbackOf,
            @JsonProperty("next_attempt_at") @Nullable Instant nextAttemptAt,
            @JsonProperty("look_up_at") @Nullable Instant lookUpAt,

            @JsonProperty("secrets") byte @Nullable [] encryptedSecrets,
            @JsonProperty("in_history") @Nullable Boolean inHistory,
            @JsonProperty("unwritten") @Nullable Unwritten unwritten,
            @JsonProperty("progress") @Nullable DeliveryProgress progress) {}

    private final Accounts accounts;
    private final CallbackPublisher callbacks;
    private final Clock clock;
    private final HistoryStore history;

    DeliveryWork(Accounts accounts, CallbackPublisher callbacks, Clock clock, HistoryStore history) {
        this.history = history;
        this.accounts = accounts;
        this.callbacks = callbacks;
        this.clock = clock;
    }

    /** Empty if nothing more will happen to it by itself. */
    Optional<Work> of(Delivery delivery, Instant now) {
        DeliveryPlan plan = delivery.plan();
        boolean pending = delivery.state.isPending();
        Instant dueAt =
                delivery.nextTimer(() -> callbacks.isEnabledFor(plan.header().tenant()), now);
        if (!pending && dueAt == null) {
            return Optional.empty();
        }
        return Optional.of(new Work(
                plan.id(),
                plan.lane(),
                plan.header().tenant(),
                // With a route it is among the deferred work, where searches and erasures look for what history lacks.
                pending || delivery.awaitsHistory ? routeOf(delivery) : null,
                delivery.isReady() || delivery.lease != null,
                dueAt,
                plan.header().expiresAt(),
                plan.header().notificationId(),
                pending && plan.line() != null ? new Work.Place(plan.line(), requireNonNull(delivery.place)) : null,
                new Work.Person(plan.userId(), hashesOf(delivery)),
                Json.text(dataOf(delivery)),
                delivery.hasWork && !plan.addressee().isSmall() ? null : plan.addressee(),
                delivery.lease));
    }

    /** A country, an app or a destination is part of the route only where it has a sender of its own, which may have no room while others do. */
    private String routeOf(Delivery delivery) {
        RoutingAttributes traffic = delivery.plan().traffic();
        String variant = traffic.country() == null ? traffic.app() : traffic.country();
        boolean hasOwnSender = false;
        for (String name : delivery.accounts.all()) {
            hasOwnSender |= variant != null
                    && accounts.named(name)
                            .filter(account -> account.hasSenderFor(variant))
                            .isPresent();
        }
        return new FairnessKey(delivery.accounts, hasOwnSender ? variant : null, traffic.tenant()).route();
    }

    /** Its own address comes first, and is empty if it has none. */
    private static List<String> hashesOf(Delivery delivery) {
        String own = delivery.plan().addressHash();
        if (delivery.otherHashes.isEmpty()) {
            return own == null ? List.of() : List.of(own);
        }
        return Stream.concat(Stream.of(requireNonNullElse(own, "")), delivery.otherHashes.stream())
                .toList();
    }

    private static Data dataOf(Delivery delivery) {
        DeliveryPlan plan = delivery.plan();
        DeliveryProgress progress = DeliveryProgress.of(delivery);
        return new Data(
                plan.header().snapshotDigest(),
                plan.header().campaign(),
                delivery.scheduled ? true : null,
                plan.row(),
                plan.traffic().country(),
                plan.traffic().platform(),
                plan.traffic().app(),
                plan.zone(),
                plan.line(),
                delivery.place,
                plan.siblings().isEmpty() ? null : plan.siblings(),
                plan.fallbackOf(),
                delivery.nextAttemptAt,
                delivery.receiptWait == null ? null : delivery.receiptWait.lookUpAt(),
                delivery.secrets == null ? null : delivery.secrets.bytes(),
                delivery.inHistory == null ? null : true,
                delivery.awaitsHistory ? new Unwritten(delivery.unwrittenAttempts, delivery.expiryCauses) : null,
                progress.equals(DeliveryProgress.NONE) ? null : progress);
    }

    Delivery read(Work work) {
        Data data = work.dataAs(Data.class);
        DeliveryProgress progress = requireNonNullElse(data.progress(), DeliveryProgress.NONE);
        AccountOrder route = work.route() == null
                ? null
                : FairnessKey.parse(work.route(), work.tenant()).accounts();
        Delivery delivery = progress.restore(planOf(work, data), route, data.lookUpAt());
        List<String> hashes = work.person().addressHashes();
        delivery.otherHashes = hashes.size() > 1 ? hashes.subList(1, hashes.size()) : List.of();
        delivery.place = data.place();
        delivery.nextAttemptAt = data.nextAttemptAt();

        delivery.secrets = data.encryptedSecrets() == null ? null : new Encrypted(data.encryptedSecrets());
        delivery.inHistory = Boolean.TRUE.equals(data.inHistory()) ? progress : null;
        Unwritten unwritten = data.unwritten();
        if (unwritten != null) {
            delivery.awaitsHistory = true;
            delivery.unwrittenAttempts = unwritten.attempts();
            delivery.expiryCauses = unwritten.expiryCauses();
        }
        delivery.scheduled = Boolean.TRUE.equals(data.scheduled());
        delivery.hasWork = true;
        Lease lease = work.lease();
        // A claim writes only the lease.
        if (lease != null && delivery.state == DeliveryState.PLANNED) {
            String sender = accounts.named(lease.account())
                    .map(account -> account.senderFor(delivery.plan().traffic()))
                    .orElse("");
            delivery.claimed(lease, sender);
        }
        delivery.lease = lease;
        if (delivery.receiptWait != null && !callbacks.isEnabledFor(work.tenant())) {
            delivery.endWaitUnannounced(clock.instant());
        }
        delivery.markSaved();
        return delivery;
    }

    private DeliveryPlan planOf(Work work, Data data) {
        Encrypted addressee = requireNonNull(work.payload());
        TrafficClass trafficClass = work.lane().trafficClass();
        List<String> hashes = work.person().addressHashes();
        return new DeliveryPlan(
                work.id(),
                new NotificationHeader(
                        requireNonNull(work.group()),
                        work.tenant(),
                        trafficClass,
                        data.snapshotDigest(),
                        data.campaign(),
                        requireNonNull(work.expiresAt())),
                EnumNames.parse(Channel.class, work.lane().kind()),
                data.row(),
                work.person().userId(),
                hashes.isEmpty() || hashes.get(0).isEmpty() ? null : hashes.get(0),
                new RoutingAttributes(work.tenant(), trafficClass, data.country(), data.platform(), data.app()),
                data.zone(),
                data.orderingKey(),
                requireNonNullElse(data.siblings(), List.of()),
                addressee.isSmall() ? addressee : history.largeAddressee(work.id(), addressee.size()),
                data.fallbackOf());
    }
}
