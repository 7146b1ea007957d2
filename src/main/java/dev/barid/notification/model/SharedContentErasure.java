package dev.barid.notification.model;

import dev.barid.catalog.template.Params;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The parameters and attachments that a notification's recipients share. With a single recipient, they are that one's. */
@Component
public class SharedContentErasure {

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final AttachmentStore attachments;

    SharedContentErasure(JdbcClient jdbc, FieldEncryptor encryptor, AttachmentStore attachments) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.attachments = attachments;
    }

    /** Of those that have made all their deliveries, and have none left that names anyone. */
    public void eraseIfNoRecipientLeft(Collection<UUID> ids) {
        erase(ids, false);
    }

    /** Likewise, of those whose remaining recipients are all erased. */
    public void eraseWithRecipients(Collection<UUID> ids) {
        erase(ids, true);
    }

    private void erase(Collection<UUID> ids, boolean restAreErased) {
        if (ids.isEmpty()) {
            return;
        }
        Map<UUID, Optional<PendingRecipients>> unneeded = jdbc.sql("""
                        SELECT id, addressees FROM notification
                        WHERE id = ANY(:ids) AND (addressees IS NULL OR :restAreErased) AND NOT EXISTS (
                            SELECT FROM delivery WHERE notification_id = notification.id
                            AND num_nonnulls(user_id, address_hash, other_hashes) > 0 OFFSET 0)
                        ORDER BY id FOR UPDATE
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("restAreErased", restAreErased)
                .query(Row.toMap(row -> row.id("id"), row -> {
                    UUID id = row.id("id");
                    return Optional.ofNullable(row.encryptedOrNull("addressees"))
                            .map(held -> encryptor.decrypt(id, held, PendingRecipients.class));
                }));
        jdbc.sql("""
                        UPDATE notification SET params = blank.params, addressees = blank.addressees
                        FROM unnest(:ids::uuid[], :params::bytea[], :addressees::bytea[]) AS blank(id, params, addressees)
                        WHERE notification.id = blank.id
                        """)
                .params(SqlArrays.of(unneeded.entrySet())
                        .add("ids", Map.Entry::getKey)
                        .addEncrypted("params", one -> encryptor.encrypt(one.getKey(), Params.NONE))
                        .addEncrypted(
                                "addressees",
                                one -> one.getValue()
                                        .map(held -> encryptor.encrypt(
                                                one.getKey(), new PendingRecipients(held.members(), Params.NONE)))
                                        .orElse(null))
                        .arrays())
                .update();
        attachments.sizesOf(unneeded.keySet()).keySet().forEach(attachments::erase);
    }
}
