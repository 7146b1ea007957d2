package dev.barid.delivery;

import dev.barid.catalog.template.Params;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.SharedContentErasure;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.erasure.ErasureBatch;
import dev.barid.recipient.erasure.ErasureParams;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Cancels erased people's deliveries and takes them out of the rows. The states stay, so counts and rates still hold. */
@Component
public class DeliveryErasure {
    private static final int SET_SIZE = 500;

    private static final Addressee NOBODY = new Addressee(Contact.NOBODY, List.of(), Params.NONE);
    private static final String PEOPLE = "unnest(:users::text[], :userBounds::uuid[]) AS person(key, before)";
    private static final String ADDRESSES = "unnest(:hashes::text[], :hashBounds::uuid[]) AS address(key, before)";

    private final JdbcClient jdbc;
    private final DeliveryStore store;
    private final DeliveryUnitOfWork unitOfWork;
    private final SharedContentErasure content;
    private final IdentityHasher hasher;
    private final FieldEncryptor encryptor;
    private final Shards shards;

    DeliveryErasure(
            JdbcClient jdbc,
            DeliveryStore store,
            DeliveryUnitOfWork unitOfWork,
            SharedContentErasure content,
            IdentityHasher hasher,
            FieldEncryptor encryptor,
            Shards shards) {
        this.jdbc = jdbc;
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.content = content;
        this.hasher = hasher;
        this.encryptor = encryptor;
        this.shards = shards;
    }

    /** Some of those that still name these people. */
    public List<UUID> find(String tenant, List<ErasureBatch.Erasure> erasures) {
        Map<String, Object> erased = ErasureParams.of(erasures, hasher);
        var found = new LinkedHashSet<>(naming(tenant, erased, """
                WITH live AS MATERIALIZED (
                    SELECT id, tenant, group_id AS notification_id, user_id, address_hashes FROM pending_work WHERE tenant = :tenant)
                SELECT id, tenant, notification_id, before FROM live JOIN %s ON key = user_id
                UNION ALL
                SELECT id, tenant, notification_id, before
                FROM live, string_to_table(address_hashes, ' ') AS held(key) JOIN %s USING (key)
                """.formatted(PEOPLE, ADDRESSES)));
        shards.awaitAllCommits();
        // Citus joins these keys with an array only once the offset has made it fetch them.
        String joined = "SELECT id, tenant, notification_id, before FROM (%s OFFSET 0) AS found JOIN %s USING (key)";
        found.addAll(naming(tenant, erased, joined.formatted(DeliveryKey.USER.among("users"), PEOPLE)));
        for (DeliveryKey key : List.of(DeliveryKey.ADDRESS, DeliveryKey.OTHER_ADDRESS)) {
            found.addAll(naming(tenant, erased, joined.formatted(key.among("hashes"), ADDRESSES)));
        }
        return found.stream().limit(SET_SIZE).toList();
    }

    private List<UUID> naming(String tenant, Map<String, Object> erased, String candidates) {
        return jdbc.sql("SELECT id FROM (" + candidates
                        + ") AS naming WHERE tenant = :tenant AND notification_id < before LIMIT :most")
                .param("tenant", tenant)
                .param("most", SET_SIZE)
                .params(erased)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /**
     * In the caller's transaction. Returns those that are ready to be blanked. One in a call is not: its result may be
     * an opt-out, which needs the address.
     */
    public List<UUID> cancel(List<UUID> ids) {
        List<Delivery> locked = store.lock(ids);
        List<Delivery> open = locked.stream()
                .filter(delivery -> delivery.state.canStillBeStopped())
                .toList();
        open.forEach(delivery -> delivery.stop(StatusReason.CANCELLED));
        unitOfWork.save(open);
        return locked.stream()
                .filter(delivery -> !delivery.state.isPending())
                .map(Delivery::id)
                .toList();
    }

    /**
     * For those that this transaction has cancelled. One that was handed to a provider keeps its address's hash,
     * encrypted, because a later receipt may bring an opt-out.
     */
    public void blank(List<UUID> ids) {
        List<Delivery> deliveries = store.read(ids);
        var hashes = new HashMap<UUID, Encrypted>();
        for (Delivery delivery : deliveries) {
            DeliveryPlan plan = delivery.plan();
            if (delivery.claim().isPresent()
                    && plan.addressHash() != null
                    && plan.channel().hasPersonalAddresses()) {
                hashes.put(plan.id(), encryptor.encrypt(plan.id(), plan.addressHash()));
            }
            delivery.erase(encryptor.encrypt(plan.id(), NOBODY));
        }
        store.update(deliveries);
        for (String table : List.of("delivery", "delivery_v10")) {
            jdbc.sql("""
                            UPDATE %s AS stored SET addressee = blank.addressee, user_id = NULL, address_hash = NULL, other_hashes = NULL,
                                time_zone = NULL, country = NULL, line = NULL, content_hash = NULL, erased_address_hash = blank.hash
                            FROM unnest(:ids::uuid[], :addressees::bytea[], :hashes::bytea[]) AS blank(id, addressee, hash)
                            WHERE stored.id = blank.id AND stored.id = ANY(:ids::uuid[])
                            """.formatted(table))
                    .params(SqlArrays.of(deliveries)
                            .add("ids", Delivery::id)
                            .addEncrypted(
                                    "addressees", delivery -> delivery.plan().addressee())
                            .addEncrypted("hashes", delivery -> hashes.get(delivery.id())))
                    .update();
        }
        content.eraseIfNoRecipientLeft(Delivery.notificationsOf(deliveries));
    }

    /** What {@link #blank} left of these deliveries' addresses. */
    Map<UUID, String> formerAddressHashes(List<UUID> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        shards.awaitCommits(ids);
        return jdbc.sql("""
                        SELECT id, erased_address_hash FROM first_outcome
                        WHERE id = ANY(:ids) AND id BETWEEN :first AND :last AND erased_address_hash IS NOT NULL
                        """)
                .params(Partitions.idRangeParams(ids))
                .query(Row.toMap(
                        row -> row.id("id"),
                        row -> encryptor.decrypt(row.id("id"), row.encrypted("erased_address_hash"), String.class)));
    }
}
