package dev.barid.channel.inbox;

import dev.barid.delivery.receipt.ReceiptProcessor;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.recipient.UserKey;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What a user does with an inbox. Any user id has one, which starts empty. */
@Component
public class Inboxes {
    private static final int MARKED_IN_ONE_COMMIT = 500;

    /** @param lastEventId where a stream resumes to get every change after this listing */
    public record Listing(List<InboxMessage> data, @Nullable String nextCursor, int unreadCount, String lastEventId) {}

    private final InboxStore store;
    private final InboxViewStore views;
    private final ReceiptProcessor receipts;
    private final Database database;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    Inboxes(
            InboxStore store,
            InboxViewStore views,
            ReceiptProcessor receipts,
            Database database,
            FieldEncryptor encryptor,
            Clock clock) {
        this.store = store;
        this.views = views;
        this.receipts = receipts;
        this.database = database;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    public Listing list(UserKey user, boolean archived, long beforePosition, int limit) {
        return list(user, archived ? InboxFilter.ARCHIVED : InboxFilter.CURRENT, beforePosition, limit);
    }

    public Listing list(UserKey user, InboxFilter filter, long beforePosition, int limit) {
        InboxViewStore.View view = database.using(
                Pool.RECIPIENTS, () -> views.page(InboxOwner.of(user, encryptor), filter, beforePosition, limit + 1));
        List<InboxMessage> shown = view.messages().stream()
                .limit(limit)
                .map(stored -> stored.decrypt(encryptor))
                .toList();
        String next = view.messages().size() > limit
                ? Long.toString(shown.get(limit - 1).position())
                : null;
        InboxViewStore.Head head = view.head();
        return new Listing(shown, next, head.unreadCount(), Long.toString(head.version()));
    }

    public int unreadCount(UserKey user) {
        return database.using(
                        Pool.RECIPIENTS, () -> views.page(InboxOwner.of(user, encryptor), InboxFilter.CURRENT, 0, 0))
                .head()
                .unreadCount();
    }

    public void read(UserKey user, UUID delivery) {
        change(user, delivery, owner -> markRead(owner, List.of(delivery)));
    }

    /** The delivery stays {@code READ}, as its user has seen it. */
    public void markUnread(UserKey user, UUID delivery) {
        change(user, delivery, owner -> store.markUnread(owner, delivery));
    }

    /** Archiving is not reading: the delivery stays as it is. */
    public void setArchived(UserKey user, UUID delivery, boolean archived) {
        change(user, delivery, owner -> store.setArchived(owner, delivery, archived));
    }

    /** Uses short transactions, as each blocks new messages. A message that arrives meanwhile stays unread. */
    public void markAllRead(UserKey user) {
        InboxOwner owner = InboxOwner.of(user, encryptor);
        long newest = database.using(Pool.RECIPIENTS, () -> store.lock(owner)).orElse(0L);
        boolean more = true;
        while (more) {
            more = database.inTransaction(Pool.RECIPIENTS, () -> {
                List<UUID> unread =
                        store.lock(owner).isPresent() ? store.unread(owner, newest, MARKED_IN_ONE_COMMIT) : List.of();
                markRead(owner, unread);
                return unread.size() == MARKED_IN_ONE_COMMIT;
            });
        }
    }

    /** Ends every token that the user has now, with its streams. */
    public void revokeTokens(UserKey user) {
        database.run(Pool.RECIPIENTS, () -> store.revokeTokens(InboxOwner.of(user, encryptor)));
    }

    /** A token with a lower version has been revoked. */
    public long revokedVersion(UserKey user) {
        return database.using(Pool.RECIPIENTS, () -> store.revokedVersion(InboxOwner.of(user, encryptor)));
    }

    /** Runs in the caller's transaction. Messages of notifications accepted by {@code asOf} are refused afterwards. */
    public void erase(UserKey user, Instant asOf) {
        store.erase(InboxOwner.of(user, encryptor), asOf);
    }

    /** Runs in the caller's transaction. The streams of these messages' inboxes are told to load their lists again. */
    public void delete(List<UUID> deliveries) {
        store.delete(deliveries);
    }

    private void change(UserKey user, UUID delivery, Consumer<InboxOwner> change) {
        InboxOwner owner = InboxOwner.of(user, encryptor);
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            if (store.lock(owner).isEmpty() || !store.holds(owner, delivery)) {
                throw Problem.notFound("message");
            }
            change.accept(owner);
        });
    }

    private void markRead(InboxOwner owner, List<UUID> deliveries) {
        receipts.recordFromApp(store.markRead(owner, deliveries, clock.instant()), ReceiptStatus.READ);
    }
}
