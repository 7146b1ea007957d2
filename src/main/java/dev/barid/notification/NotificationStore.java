package dev.barid.notification;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Params;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class NotificationStore {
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

    /** @param shared the parameters that all recipients share, the secret ones too */
    public record Unplanned(Origin origin, Control control, Params shared, List<Member> members) {}

    private final JdbcClient jdbc;
    private final Vault vault;

    NotificationStore(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** False if the request id is taken. A racing copy waits here until the first has committed. */
    public boolean insert(Notification notification, Params shared, Addressees addressees) {
        Origin origin = notification.origin();
        UUID id = origin.notificationId();
        return 1
                == jdbc.sql("""
                INSERT INTO notification (id, tenant, traffic_class, edition, campaign, expires_at, type, template_version,
                                          request_id, request_hash, accepted_at, control, params, addressees)
                VALUES (:id, :tenant, :class, :edition, :campaign, :expiresAt, :type, :version,
                        :requestId, :requestHash, :acceptedAt, :control, :params, :addressees)
                ON CONFLICT (tenant, request_id) DO NOTHING
                """)
                        .param("id", id)
                        .param("tenant", origin.tenant())
                        .param("class", origin.trafficClass().toString())
                        .param("edition", origin.edition())
                        .param("campaign", origin.campaign())
                        .param("expiresAt", Row.timestamp(origin.expiresAt()))
                        .param("type", notification.type())
                        .param("version", notification.templateVersion())
                        .param("requestId", notification.requestId(), Types.VARCHAR)
                        .param("requestHash", notification.requestHash())
                        .param("acceptedAt", Row.timestamp(notification.acceptedAt()))
                        .param("control", notification.control().name())
                        .param("params", vault.seal(id, shared).bytes())
                        .param("addressees", vault.seal(id, addressees).bytes())
                        .update();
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

    /** Wipes the recipients and secrets from the notifications as it hands them out. */
    public List<Unplanned> takeUnplanned(List<UUID> ids) {
        return unplanned(ids, """
                WITH unplanned AS MATERIALIZED (
                    SELECT id AS notification_id, addressees FROM notification WHERE id = ANY(:ids) AND addressees IS NOT NULL FOR UPDATE)
                UPDATE notification SET addressees = NULL FROM unplanned WHERE id = notification_id
                RETURNING notification_id, tenant, traffic_class, edition, campaign, expires_at, control, params, unplanned.addressees
                """);
    }

    /** For campaigns. One that another transaction holds is left out. */
    public List<Unplanned> lockUnplanned(List<UUID> ids) {
        return unplanned(ids, "SELECT " + COLUMNS + """
                , params, addressees FROM notification WHERE id = ANY(:ids) AND addressees IS NOT NULL FOR UPDATE SKIP LOCKED
                """);
    }

    private List<Unplanned> unplanned(List<UUID> ids, String sql) {
        return jdbc.sql(sql)
                .param("ids", Columns.ids(ids))
                .query(Row.mapper(row -> {
                    Origin origin = origin(row);
                    UUID id = origin.notificationId();
                    Addressees addressees = vault.open(id, row.sealed("addressees"), Addressees.class);
                    Params shared =
                            vault.open(id, row.sealed("params"), Params.class).and(addressees.secrets());
                    return new Unplanned(origin, row.constant("control", Control.class), shared, addressees.members());
                }))
                .list();
    }

    /** Opens each only when it is asked for, so that one which cannot be opened fails only its own deliveries. */
    public Function<UUID, Params> sharedParams(Collection<UUID> ids) {
        Map<UUID, Sealed> stored = jdbc.sql("SELECT id, params FROM notification WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> row.sealed("params")));
        var opened = new HashMap<UUID, Params>();
        return notification -> opened.computeIfAbsent(
                notification, id -> vault.open(id, requireNonNull(stored.get(id)), Params.class));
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
