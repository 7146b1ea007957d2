package dev.barid.notification;

import dev.barid.catalog.Params;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.LargeColumn;
import dev.barid.platform.database.Row;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class NotificationStore {
    private static final LargeColumn PARAMS = new LargeColumn("notification", "params");
    private static final LargeColumn ADDRESSEES = new LargeColumn("notification", "addressees");
    private static final String COLUMNS = """
            id AS notification_id, tenant, traffic_class, edition, campaign, expires_at, type, template_version,
            request_id, request_hash, accepted_at, control
            """;

    /** @param requestHash tells a repeat of a request from another under the same {@code requestId} */
    public record Notification(
            Origin origin,
            String type,
            int templateVersion,
            @Nullable String requestId,
            String requestHash,
            Instant acceptedAt,
            Control control) {}

    /** Ready to be inserted. */
    public record Fresh(Notification notification, Sealed params, Sealed addressees) {
        public int size() {
            return params.size() + addressees.size();
        }
    }

    /** A locked notification that has deliveries still to be made. */
    public record Unplanned(Origin origin, Control control, Sealed params, Sealed addressees) {
        public int size() {
            return params.size() + addressees.size();
        }
    }

    /** @param shared the parameters that all recipients share, the secret ones too */
    public record Opened(Unplanned notification, Params shared, List<Member> members) {}

    private final JdbcClient jdbc;
    private final Vault vault;

    NotificationStore(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    public Fresh seal(Notification notification, Params shared, Addressees addressees) {
        UUID id = notification.origin().notificationId();
        return new Fresh(notification, vault.seal(id, shared), vault.seal(id, addressees));
    }

    /** False if the request id is taken. A racing copy waits here until the first has committed. */
    public boolean insert(Fresh fresh) {
        return !insert(List.of(fresh), "0").isEmpty();
    }

    /** Returns those whose request id was free. It fails rather than keep them all waiting for a racing copy of one. */
    public Set<UUID> insertUnlessAwaited(List<Fresh> fresh) {
        return insert(fresh, "50ms");
    }

    private Set<UUID> insert(List<Fresh> fresh, String patience) {
        return jdbc.sql("""
                INSERT INTO notification (id, tenant, traffic_class, edition, campaign, expires_at, type, template_version,
                                          request_id, request_hash, accepted_at, control, params, addressees)
                SELECT given.* FROM set_config('lock_timeout', :patience, true), unnest(
                    :ids::uuid[], :tenants::text[], :classes::text[], :editions::text[], :campaigns::boolean[],
                    :expiries::timestamptz[], :types::text[], :versions::int[], :requestIds::text[], :requestHashes::text[],
                    :acceptances::timestamptz[], :controls::text[], :params::bytea[], :addressees::bytea[]) AS given
                ON CONFLICT (tenant, request_id) DO NOTHING
                RETURNING id
                """)
                .param("patience", patience)
                .params(Columns.of(fresh)
                        .addSealed("params", Fresh::params)
                        .addSealed("addressees", Fresh::addressees)
                        .arrays())
                .params(Columns.of(fresh.stream().map(Fresh::notification).toList())
                        .add("ids", one -> one.origin().notificationId())
                        .add("tenants", one -> one.origin().tenant())
                        .add("classes", one -> one.origin().trafficClass())
                        .add("editions", one -> one.origin().edition())
                        .add("campaigns", one -> one.origin().campaign())
                        .add("expiries", one -> one.origin().expiresAt())
                        .add("types", Notification::type)
                        .add("versions", Notification::templateVersion)
                        .add("requestIds", Notification::requestId)
                        .add("requestHashes", Notification::requestHash)
                        .add("acceptances", Notification::acceptedAt)
                        .add("controls", one -> one.control().name())
                        .arrays())
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }

    public Optional<Notification> find(String tenant, UUID id) {
        return where("id = ?", tenant, id).optional();
    }

    public List<Notification> find(String tenant, Collection<UUID> ids) {
        return where("id = ANY(?) ORDER BY id", tenant, Columns.ids(ids)).list();
    }

    public Optional<Notification> findByRequestId(String tenant, String requestId) {
        return where("request_id = ?", tenant, requestId).optional();
    }

    /** Waits for whoever is making its deliveries. */
    public Optional<Notification> lock(String tenant, UUID id) {
        return where("id = ? FOR UPDATE", tenant, id).optional();
    }

    private JdbcClient.MappedQuerySpec<Notification> where(String condition, String tenant, Object value) {
        return jdbc.sql("SELECT " + COLUMNS + " FROM notification WHERE tenant = ? AND " + condition)
                .param(1, tenant)
                .param(2, value)
                .query(Row.mapper(row -> new Notification(
                        origin(row),
                        row.text("type"),
                        row.integer("template_version"),
                        row.textOrNull("request_id"),
                        row.text("request_hash"),
                        row.instant("accepted_at"),
                        row.constant("control", Control.class))));
    }

    /** Of those that have one. */
    public Map<UUID, String> requestIds(Collection<UUID> ids) {
        return jdbc.sql("SELECT id, request_id FROM notification WHERE id = ANY(:ids) AND request_id IS NOT NULL")
                .param("ids", Columns.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> row.text("request_id")));
    }

    public void steer(Origin origin, Control control) {
        jdbc.sql("UPDATE notification SET control = ?, expires_at = ? WHERE id = ?")
                .params(control.name(), Row.timestamp(origin.expiresAt()), origin.notificationId())
                .update();
    }

    /** Those that are paused or cancelled. A paused one cannot be resumed until the transaction ends. */
    public Map<UUID, Control> halted(Collection<UUID> ids) {
        return jdbc.sql("""
                WITH paused AS MATERIALIZED (
                    SELECT id, control FROM notification WHERE id = ANY(:ids) AND control = 'PAUSED' ORDER BY id FOR SHARE)
                SELECT * FROM paused UNION ALL SELECT id, control FROM notification WHERE id = ANY(:ids) AND control = 'CANCELLED'
                """)
                .param("ids", Columns.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> row.constant("control", Control.class)));
    }

    /** Waits for whoever holds one. */
    public List<Unplanned> lockUnplanned(List<UUID> ids) {
        return unplanned(ids, "ORDER BY id FOR UPDATE");
    }

    /** One that another transaction holds is left out. */
    public List<Unplanned> tryToLockUnplanned(List<UUID> ids) {
        return unplanned(ids, "FOR UPDATE SKIP LOCKED");
    }

    private List<Unplanned> unplanned(List<UUID> ids, String locking) {
        return jdbc.sql("SELECT %s, %s, %s FROM notification WHERE id = ANY(:ids) AND addressees IS NOT NULL %s"
                        .formatted(COLUMNS, PARAMS.select(), ADDRESSEES.select(), locking))
                .param("ids", Columns.ids(ids))
                .query(Row.mapper(row -> {
                    Origin origin = origin(row);
                    UUID id = origin.notificationId();
                    return new Unplanned(
                            origin,
                            row.constant("control", Control.class),
                            PARAMS.read(row, id, jdbc),
                            ADDRESSEES.read(row, id, jdbc));
                }))
                .list();
    }

    public Opened open(Unplanned notification) {
        UUID id = notification.origin().notificationId();
        Addressees addressees = vault.open(id, notification.addressees(), Addressees.class);
        Params shared = vault.open(id, notification.params(), Params.class).and(addressees.secrets());
        return new Opened(notification, shared, addressees.members());
    }

    /** Wipes the recipients and secrets of those whose last delivery is made. */
    public void markPlanned(Collection<UUID> ids) {
        jdbc.sql("UPDATE notification SET addressees = NULL WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .update();
    }

    /** Each holds {@link Params}. */
    public Map<UUID, Sealed> sharedParams(Collection<UUID> ids) {
        return jdbc.sql("SELECT id, " + PARAMS.select() + " FROM notification WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> PARAMS.read(row, row.id("id"), jdbc)));
    }

    public static Origin origin(Row row) throws SQLException {
        return new Origin(
                row.id("notification_id"),
                row.text("tenant"),
                row.constant("traffic_class", TrafficClass.class),
                row.text("edition"),
                row.flag("campaign"),
                row.instant("expires_at"));
    }
}
