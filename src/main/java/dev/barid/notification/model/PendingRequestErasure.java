package dev.barid.notification.model;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.memory.ContentMemory;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.recipient.erasure.ErasureBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Removes erased people from the requests that wait for fan-out. */
@Component
public class PendingRequestErasure {
    private static final int BATCH_SIZE = 100;

    private record Request(UUID id, PendingRecipients recipients) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final OutboxEntries outbox;
    private final SharedContentErasure content;
    private final NotificationStore notifications;
    private final ContentMemory memory;

    PendingRequestErasure(
            JdbcClient jdbc,
            FieldEncryptor encryptor,
            OutboxEntries outbox,
            SharedContentErasure content,
            NotificationStore notifications,
            ContentMemory memory) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.outbox = outbox;
        this.content = content;
        this.notifications = notifications;
        this.memory = memory;
    }

    /** Erases one batch in the caller's transaction. Returns the id to continue after, or empty at the end. */
    public Optional<UUID> erase(ErasureBatch erased, UUID after) {
        var queues =
                TrafficClass.OF_MESSAGES.stream().map(NotificationLanes::fanOut).toList();
        List<UUID> ids = outbox.waiting(queues, erased.tenant(), after, erased.before(), BATCH_SIZE);
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        // The lock waits for a running fan-out, so that the erasure of deliveries then sees what it created.
        memory.inBatches(
                notifications.lockForFanOut(ids),
                request -> request.recipients().size(),
                batch -> eraseIn(batch, erased));
        return Optional.of(ids.get(ids.size() - 1));
    }

    private void eraseIn(List<NotificationStore.AwaitingFanOut> requests, ErasureBatch erased) {
        var changed = new ArrayList<Request>();
        for (NotificationStore.AwaitingFanOut request : requests) {
            UUID id = request.header().notificationId();
            PendingRecipients pending = encryptor.decrypt(id, request.recipients(), PendingRecipients.class);
            List<AudienceMember> members =
                    AudienceMember.blankErased(contact -> erased.covers(id, contact), pending.members());
            if (!members.equals(pending.members())) {
                changed.add(new Request(id, new PendingRecipients(members, pending.secrets())));
            }
        }
        jdbc.sql("""
                        UPDATE notification SET addressees = changed.addressees
                        FROM unnest(:ids::uuid[], :addressees::bytea[]) AS changed(id, addressees) WHERE notification.id = changed.id
                        """)
                .params(SqlArrays.of(changed)
                        .add("ids", Request::id)
                        .addEncrypted("addressees", request -> encryptor.encrypt(request.id(), request.recipients())))
                .update();
        content.eraseWithRecipients(changed.stream()
                .filter(request -> request.recipients().members().stream()
                        .noneMatch(member -> member.contact().identifiesAnyone()))
                .map(Request::id)
                .toList());
    }
}
