package dev.barid.notification.model;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.template.Params;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Erases a notification's shared parameters and attachments once all its recipients are erased. In a notification to
 * one recipient, they are that person's data.
 */
@Component
public class SharedContentErasure {
    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final AttachmentStore attachments;
    private final NotificationRows rows;
    private final DeliveryIdStore deliveryIds;
    private final Shards shards;

    SharedContentErasure(
            JdbcClient jdbc,
            FieldEncryptor encryptor,
            AttachmentStore attachments,
            NotificationRows rows,
            DeliveryIdStore deliveryIds,
            Shards shards) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.attachments = attachments;
        this.rows = rows;
        this.deliveryIds = deliveryIds;
        this.shards = shards;
    }

    /** Erases the content of each notification that is fully fanned out, if nothing of it waits or identifies anyone. */
    public void eraseIfNoRecipientLeft(Collection<UUID> ids) {
        erase(ids, false);
    }

    /** The same for notifications that are not fully fanned out, but whose pending recipients are all erased. */
    public void eraseWithRecipients(Collection<UUID> ids) {
        erase(ids, true);
    }

    /** It looks where recipients are in the order in which they move, so that one who moves on meanwhile is still seen. */
    private void erase(Collection<UUID> ids, boolean pendingAreErased) {
        if (ids.isEmpty()) {
            return;
        }
        // A campaign that finishes meanwhile then either shows as fanned out here, or sees this erasure itself.
        idsOf("SELECT id FROM notification WHERE id = ANY(:ids) ORDER BY id FOR UPDATE", ids);
        var unnamed = new HashSet<UUID>();
        rows.read(ids, "addressees IS NULL AS fanned_out", row -> row.bool("fanned_out"))
                .forEach((id, fannedOut) -> {
                    if (fannedOut || pendingAreErased) {
                        unnamed.add(id);
                    }
                });
        idsOf("""
                SELECT id FROM unnest(:ids::uuid[]) AS wanted(id) WHERE EXISTS (
                    SELECT FROM run WHERE notification_id = wanted.id
                        AND (ended_at IS NULL OR num_nonnulls(user_id, phone_hash, email_hash) > 0) OFFSET 0)
                """, unnamed).forEach(unnamed::remove);
        unnamed.removeAll(deliveryIds.withAny(unnamed, this::namingAnyone));
        if (!unnamed.isEmpty()) {
            blank(unnamed);
        }
    }

    private List<UUID> namingAnyone(List<UUID> deliveries) {
        var naming = new ArrayList<>(idsOf(
                "SELECT id FROM work WHERE id = ANY(:ids) AND num_nonnulls(user_id, address_hashes) > 0", deliveries));
        shards.awaitCommits(deliveries);
        naming.addAll(idsOf("""
                SELECT id FROM first_outcome
                WHERE id = ANY(:ids) AND id BETWEEN :first AND :last AND num_nonnulls(user_id, address_hash, other_hashes) > 0
                """, deliveries));
        return naming;
    }

    @CanIgnoreReturnValue
    private List<UUID> idsOf(String sql, Collection<UUID> among) {
        return among.isEmpty()
                ? List.of()
                : jdbc.sql(sql)
                        .params(Partitions.idRangeParams(among))
                        .query(Row.mapper(row -> row.id("id")))
                        .list();
    }

    private void blank(Set<UUID> ids) {
        Map<UUID, Optional<PendingRecipients>> current = jdbc.sql(
                        "SELECT id, addressees FROM notification WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> {
                    UUID id = row.id("id");
                    return Optional.ofNullable(row.encryptedOrNull("addressees"))
                            .map(pending -> encryptor.decrypt(id, pending, PendingRecipients.class));
                }));
        blankIn("notification", current);
        Map<UUID, Optional<PendingRecipients>> past =
                ids.stream().filter(not(current::containsKey)).collect(toMap(id -> id, id -> Optional.empty()));
        if (!past.isEmpty()) {
            shards.awaitCommits(past.keySet());
            blankIn("past_notification", past);
        }
        attachments.sizesOf(ids).keySet().forEach(attachments::erase);
    }

    private void blankIn(String table, Map<UUID, Optional<PendingRecipients>> erasable) {
        jdbc.sql("""
                        UPDATE %s AS stored SET params = blank.params, addressees = blank.addressees
                        FROM unnest(:ids::uuid[], :params::bytea[], :addressees::bytea[]) AS blank(id, params, addressees)
                        WHERE stored.id = blank.id AND stored.id = ANY(:ids::uuid[])
                        """.formatted(table))
                .params(SqlArrays.of(erasable.entrySet())
                        .add("ids", Map.Entry::getKey)
                        .addEncrypted("params", entry -> encryptor.encrypt(entry.getKey(), Params.NONE))
                        .addEncrypted(
                                "addressees",
                                entry -> entry.getValue()
                                        .map(pending -> encryptor.encrypt(
                                                entry.getKey(), new PendingRecipients(pending.members(), Params.NONE)))
                                        .orElse(null)))
                .update();
    }
}
