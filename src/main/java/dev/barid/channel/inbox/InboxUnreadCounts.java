package dev.barid.channel.inbox;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.UnreadCounts;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Shards;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.RecipientContext;
import dev.barid.recipient.consent.RecipientContextLoader;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** A push and the inbox message that is sent with it take different lanes. The count is the same whichever is first. */
@Component
class InboxUnreadCounts implements UnreadCounts {
    private final UnreadCountStore store;
    private final TypeSnapshotStore snapshots;
    private final RecipientContextLoader recipients;
    private final FieldEncryptor encryptor;
    private final Clock clock;
    private final Shards shards;

    InboxUnreadCounts(
            UnreadCountStore store,
            TypeSnapshotStore snapshots,
            RecipientContextLoader recipients,
            FieldEncryptor encryptor,
            Clock clock,
            Shards shards) {
        this.store = store;
        this.snapshots = snapshots;
        this.recipients = recipients;
        this.encryptor = encryptor;
        this.clock = clock;
        this.shards = shards;
    }

    @Override
    public Map<UUID, Integer> of(List<Delivery> pushes) {
        List<DeliveryPlan> showing = pushes.stream()
                .map(Delivery::plan)
                .filter(push ->
                        push.userId() != null && snapshots.of(push.header()).showsUnreadCount())
                .toList();
        if (showing.isEmpty() || !shards.areReachable()) {
            return Map.of();
        }
        Function<RecipientContextLoader.Key, RecipientContext> known = recipients.load(showing.stream()
                .filter(this::isSentWithMessage)
                .map(InboxUnreadCounts::inboxOf)
                .toList());
        return store.count(showing.stream()
                .map(push -> new UnreadCountStore.Badge(
                        push.id(),
                        push.header().notificationId(),
                        InboxOwner.of(new UserKey(push.header().tenant(), requireNonNull(push.userId())), encryptor),
                        isSentWithMessage(push) && allowsMessage(known.apply(inboxOf(push)), push)))
                .toList());
    }

    private boolean isSentWithMessage(DeliveryPlan push) {
        return push.fallbackOf() == null
                && snapshots.of(push.header()).rules().channels().contains(Channel.INBOX);
    }

    private boolean allowsMessage(RecipientContext user, DeliveryPlan push) {
        SendingRules rules = snapshots.of(push.header()).rules();
        Instant now = clock.instant();
        return user.consentFor(rules, Channel.INBOX, sender -> false, now, now).allows(rules);
    }

    private static RecipientContextLoader.Key inboxOf(DeliveryPlan push) {
        return new RecipientContextLoader.Key(push.header().tenant(), push.userId(), Channel.INBOX, List.of());
    }
}
