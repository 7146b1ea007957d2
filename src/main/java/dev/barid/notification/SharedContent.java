package dev.barid.notification;

import dev.barid.catalog.Params;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The parameters and attachments that a notification's recipients share. With a single recipient, they are that one's. */
@Component
public class SharedContent {

    private final JdbcClient jdbc;
    private final Vault vault;
    private final Attachments attachments;

    SharedContent(JdbcClient jdbc, Vault vault, Attachments attachments) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.attachments = attachments;
    }

    /** Of those that have made all their deliveries, and have none left that names anyone. */
    public void forgetIfForNobody(Collection<UUID> ids) {
        forget(ids, false);
    }

    /** Likewise, of those whose remaining recipients are all erased. */
    public void forgetWithRecipients(Collection<UUID> ids) {
        forget(ids, true);
    }

    private void forget(Collection<UUID> ids, boolean restAreErased) {
        if (ids.isEmpty()) {
            return;
        }
        Map<UUID, Optional<Addressees>> unneeded = jdbc.sql("""
                        SELECT id, addressees FROM notification
                        WHERE id = ANY(:ids) AND (addressees IS NULL OR :restAreErased) AND NOT EXISTS (
                            SELECT FROM delivery WHERE notification_id = notification.id
                            AND num_nonnulls(user_id, address_hash, other_hashes) > 0 OFFSET 0)
                        ORDER BY id FOR UPDATE
                        """)
                .param("ids", Columns.ids(ids))
                .param("restAreErased", restAreErased)
                .query(Row.toMap(row -> row.id("id"), row -> {
                    UUID id = row.id("id");
                    return Optional.ofNullable(row.sealedOrNull("addressees"))
                            .map(held -> vault.open(id, held, Addressees.class));
                }));
        jdbc.sql("""
                        UPDATE notification SET params = blank.params, addressees = blank.addressees
                        FROM unnest(:ids::uuid[], :params::bytea[], :addressees::bytea[]) AS blank(id, params, addressees)
                        WHERE notification.id = blank.id
                        """)
                .params(Columns.of(unneeded.entrySet())
                        .add("ids", Map.Entry::getKey)
                        .addSealed("params", one -> vault.seal(one.getKey(), Params.NONE))
                        .addSealed(
                                "addressees",
                                one -> one.getValue()
                                        .map(held ->
                                                vault.seal(one.getKey(), new Addressees(held.members(), Params.NONE)))
                                        .orElse(null))
                        .arrays())
                .update();
        attachments.sizesOf(unneeded.keySet()).keySet().forEach(attachments::erase);
    }
}
