package dev.barid.notification;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.outbox.OutboxSubjects;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.memory.ContentMemory;
import dev.barid.recipient.erasure.Erased;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Takes erased people out of the requests that wait for fan-out. */
@Component
public class UnsplitRequests {

    private static final int SET_SIZE = 100;

    private record Request(UUID id, Addressees addressees) {}

    private final JdbcClient jdbc;
    private final Vault vault;
    private final OutboxSubjects outbox;
    private final SharedContent content;
    private final NotificationStore notifications;
    private final ContentMemory memory;

    UnsplitRequests(
            JdbcClient jdbc,
            Vault vault,
            OutboxSubjects outbox,
            SharedContent content,
            NotificationStore notifications,
            ContentMemory memory) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.outbox = outbox;
        this.content = content;
        this.notifications = notifications;
        this.memory = memory;
    }

    /** One set, in the caller's transaction. Returns the id to go on from, or nothing at the end. */
    public Optional<UUID> erase(Erased erased, UUID after) {
        List<UUID> ids = outbox.of(
                TrafficClass.OF_MESSAGES.stream().map(Queues::fanOut).toList(),
                erased.tenant(),
                after,
                erased.before(),
                SET_SIZE);
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        // The lock waits for a fan-out that is under way, whose deliveries can then be seen.
        memory.inBatches(
                notifications.lockUnplanned(ids),
                request -> request.addressees().size(),
                batch -> eraseIn(batch, erased));
        return Optional.of(ids.get(ids.size() - 1));
    }

    private void eraseIn(List<NotificationStore.Unplanned> requests, Erased erased) {
        var changed = new ArrayList<Request>();
        for (NotificationStore.Unplanned request : requests) {
            UUID id = request.origin().notificationId();
            Addressees held = vault.open(id, request.addressees(), Addressees.class);
            List<Member> members = Member.without(contact -> erased.reaches(id, contact), held.members());
            if (!members.equals(held.members())) {
                changed.add(new Request(id, new Addressees(members, held.secrets())));
            }
        }
        jdbc.sql("""
                        UPDATE notification SET addressees = changed.addressees
                        FROM unnest(:ids::uuid[], :addressees::bytea[]) AS changed(id, addressees) WHERE notification.id = changed.id
                        """)
                .params(Columns.of(changed)
                        .add("ids", Request::id)
                        .addSealed("addressees", request -> vault.seal(request.id(), request.addressees()))
                        .arrays())
                .update();
        content.forgetWithRecipients(changed.stream()
                .filter(request -> request.addressees().members().stream()
                        .noneMatch(member -> member.contact().namesAnyone()))
                .map(Request::id)
                .toList());
    }
}
