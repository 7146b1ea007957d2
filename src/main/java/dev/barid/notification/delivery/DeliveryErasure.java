package dev.barid.notification.delivery;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Params;
import dev.barid.notification.Addressee;
import dev.barid.notification.SharedContent;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Partitions;
import dev.barid.platform.database.Row;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.erasure.Erased;
import dev.barid.recipient.erasure.Identity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Cancels erased people's deliveries and takes them out of the rows. The states stay, so counts and rates still hold. */
@Component
public class DeliveryErasure {

    private static final int SET_SIZE = 500;
    private static final Set<Channel> WITH_OPT_OUTS = Set.of(Channel.SMS, Channel.EMAIL);
    private static final Addressee NOBODY = new Addressee(Contact.NOBODY, List.of(), Params.NONE);

    private final JdbcClient jdbc;
    private final DeliveryStore store;
    private final Ledger ledger;
    private final SharedContent content;
    private final Subjects subjects;
    private final Vault vault;

    DeliveryErasure(
            JdbcClient jdbc,
            DeliveryStore store,
            Ledger ledger,
            SharedContent content,
            Subjects subjects,
            Vault vault) {
        this.jdbc = jdbc;
        this.store = store;
        this.ledger = ledger;
        this.content = content;
        this.subjects = subjects;
        this.vault = vault;
    }

    /** Some of those that still name these people. */
    public List<UUID> find(String tenant, List<Erased.Erasure> erasures) {
        return jdbc.sql("""
                        WITH person AS (SELECT * FROM unnest(:users::text[], :userBounds::uuid[]) AS wanted(name, before)),
                        address AS (SELECT * FROM unnest(:hashes::text[], :hashBounds::uuid[]) AS wanted(hash, before)),
                        at_rest AS NOT MATERIALIZED (SELECT * FROM delivery WHERE lease_until IS NULL),
                        in_lanes AS MATERIALIZED (
                            SELECT id, tenant, notification_id, user_id, other_hashes || address_hash AS hashes
                            FROM delivery WHERE lease_until IS NOT NULL)
                        SELECT id FROM (
                            SELECT found.*, before FROM person, LATERAL (
                                SELECT id, tenant, notification_id FROM at_rest WHERE user_id = name OFFSET 0) AS found
                            UNION ALL
                            SELECT found.*, before FROM address, LATERAL (
                                SELECT id, tenant, notification_id FROM at_rest WHERE address_hash = hash
                                UNION ALL SELECT id, tenant, notification_id FROM at_rest WHERE other_hashes[1] = hash
                                UNION ALL SELECT id, tenant, notification_id FROM at_rest WHERE other_hashes[2] = hash
                                OFFSET 0) AS found
                            UNION ALL
                            SELECT id, tenant, notification_id, before FROM in_lanes JOIN person ON name = user_id
                            UNION ALL
                            SELECT id, tenant, notification_id, before FROM in_lanes, unnest(hashes) AS held(hash) JOIN address USING (hash)) AS naming
                        WHERE tenant = :tenant AND notification_id < before LIMIT :most
                        """)
                .param("tenant", tenant)
                .param("most", SET_SIZE)
                .params(columnsOf(erasures, Identity::userIds)
                        .add("users", Map.Entry::getKey)
                        .add("userBounds", Map.Entry::getValue)
                        .arrays())
                .params(columnsOf(erasures, this::hashesOf)
                        .add("hashes", Map.Entry::getKey)
                        .add("hashBounds", Map.Entry::getValue)
                        .arrays())
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    private List<String> hashesOf(Identity who) {
        return who.addresses().stream()
                .flatMap(address -> subjects.ofSpellings(address).stream())
                .toList();
    }

    private static Columns<Map.Entry<String, UUID>> columnsOf(
            List<Erased.Erasure> erasures, Function<Identity, List<String>> names) {
        return Columns.of(erasures.stream()
                .flatMap(erasure -> names.apply(erasure.who()).stream().map(name -> Map.entry(name, erasure.before())))
                .toList());
    }

    /**
     * In the caller's transaction. Returns those that are ready to be blanked. One in a call is not: its result may be
     * an opt-out, which needs the address.
     */
    public List<UUID> cancel(List<UUID> ids) {
        List<Delivery> locked = store.lock(ids);
        List<Delivery> open = locked.stream()
                .filter(delivery -> delivery.state.canStillBeStopped() || delivery.fallbackAt != null)
                .toList();
        open.forEach(Delivery::cancel);
        ledger.save(open);
        return locked.stream()
                .filter(delivery -> !delivery.state.isPending())
                .map(Delivery::id)
                .toList();
    }

    /**
     * For those that this transaction has cancelled. A line's id is made from its person's. One that was handed to a
     * provider keeps its address's hash, encrypted, because a later receipt may bring an opt-out.
     */
    public void blank(List<UUID> ids) {
        var hashes = new HashMap<UUID, Sealed>();
        for (Delivery delivery : store.read(ids)) {
            Plan plan = delivery.plan();
            if (delivery.claim().isPresent() && plan.addressHash() != null && WITH_OPT_OUTS.contains(plan.channel())) {
                hashes.put(plan.id(), vault.seal(plan.id(), plan.addressHash()));
            }
        }
        content.forgetIfForNobody(jdbc.sql("""
                        UPDATE delivery SET addressee = blank.addressee, user_id = NULL, address_hash = NULL, other_hashes = NULL,
                            time_zone = NULL, country = NULL, line = NULL, secrets = NULL, content_hash = '', look_up_at = NULL,
                            erased_address_hash = blank.hash
                        FROM unnest(:ids::uuid[], :addressees::bytea[], :hashes::bytea[]) AS blank(id, addressee, hash)
                        WHERE delivery.id = blank.id
                        RETURNING notification_id
                        """)
                .params(Columns.of(ids)
                        .add("ids", id -> id)
                        .addSealed("addressees", id -> vault.seal(id, NOBODY))
                        .addSealed("hashes", hashes::get)
                        .arrays())
                .query(Row.mapper(row -> row.id("notification_id")))
                .set());
    }

    /** What {@link #blank} left of these deliveries' addresses. */
    Map<UUID, String> formerAddressHashes(List<UUID> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql("""
                        SELECT id, erased_address_hash FROM delivery
                        WHERE id = ANY(:ids) AND id BETWEEN :first AND :last AND erased_address_hash IS NOT NULL
                        """)
                .params(Partitions.among(ids))
                .query(Row.toMap(
                        row -> row.id("id"),
                        row -> vault.open(row.id("id"), row.sealed("erased_address_hash"), String.class)));
    }
}
