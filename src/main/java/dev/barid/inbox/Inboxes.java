package dev.barid.inbox;

import dev.barid.notification.receipt.AppReports;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.provider.Report;
import dev.barid.recipient.UserKey;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What a user does with an inbox. Any user id has one, which starts empty. */
@Component
public class Inboxes {
    private static final int MARKED_IN_ONE_COMMIT = 500;

    /** @param lastEventId from which a stream tells all that this listing does not show */
    public record Listing(List<InboxMessage> data, @Nullable String nextCursor, int unreadCount, String lastEventId) {}

    private final VersionStore versions;
    private final MessageStore messages;
    private final ViewStore views;
    private final AppReports reports;
    private final Database database;
    private final Vault vault;
    private final Clock clock;

    Inboxes(
            VersionStore versions,
            MessageStore messages,
            ViewStore views,
            AppReports reports,
            Database database,
            Vault vault,
            Clock clock) {
        this.versions = versions;
        this.messages = messages;
        this.views = views;
        this.reports = reports;
        this.database = database;
        this.vault = vault;
        this.clock = clock;
    }

    public Listing list(UserKey user, boolean archived, long beforePosition, int limit) {
        ViewStore.View view = database.using(
                Pool.RECIPIENTS, () -> views.page(Owner.of(user, vault), archived, beforePosition, limit + 1));
        List<InboxMessage> shown = view.messages().stream()
                .limit(limit)
                .map(stored -> stored.open(vault))
                .toList();
        return new Listing(
                shown,
                view.messages().size() > limit
                        ? Long.toString(shown.get(limit - 1).position())
                        : null,
                view.head().unreadCount(),
                Long.toString(view.head().version()));
    }

    public int unreadCount(UserKey user) {
        return database.using(Pool.RECIPIENTS, () -> views.page(Owner.of(user, vault), false, 0, 0))
                .head()
                .unreadCount();
    }

    public void read(UserKey user, UUID delivery) {
        Owner owner = Owner.of(user, vault);
        change(owner, delivery, () -> markRead(owner, List.of(delivery)));
    }

    /** Archiving is not reading: the delivery stays as it is. */
    public void archive(UserKey user, UUID delivery) {
        Owner owner = Owner.of(user, vault);
        change(owner, delivery, () -> messages.archive(owner, delivery));
    }

    /** In short commits, as a new message waits for each. One that arrives meanwhile stays unread. */
    public void readAll(UserKey user) {
        Owner owner = Owner.of(user, vault);
        long newest =
                database.using(Pool.RECIPIENTS, () -> versions.lock(owner)).orElse(0L);
        boolean more = true;
        while (more) {
            more = database.inTransaction(Pool.RECIPIENTS, () -> {
                List<UUID> unread = versions.lock(owner).isPresent()
                        ? messages.unread(owner, newest, MARKED_IN_ONE_COMMIT)
                        : List.of();
                markRead(owner, unread);
                return unread.size() == MARKED_IN_ONE_COMMIT;
            });
        }
    }

    /**
     * In the caller's transaction.
     *
     * @param asOf nothing that was accepted by then is stored afterwards
     */
    public void erase(UserKey user, Instant asOf) {
        Owner owner = Owner.of(user, vault);
        versions.markErased(owner, asOf);
        messages.deleteAll(owner);
    }

    /** In the caller's transaction. The streams of these messages' inboxes are told to load their lists again. */
    public void remove(List<UUID> deliveries) {
        versions.reset(messages.ownersOf(deliveries));
        messages.delete(deliveries);
    }

    private void change(Owner owner, UUID delivery, Runnable change) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            if (versions.lock(owner).isEmpty() || !messages.holds(owner, delivery)) {
                throw Problem.notFound("message");
            }
            change.run();
        });
    }

    private void markRead(Owner owner, List<UUID> deliveries) {
        reports.record(messages.markRead(owner, deliveries, clock.instant()), Report.READ);
    }
}
