package dev.barid.notification;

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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class NotificationStore {
    /** @param requestHash tells a repeat of a request from another under the same {@code requestId} */
    public record Notification(
            Origin origin,
            String type,
            int templateVersion,
            @Nullable String requestId,
            String requestHash,
            Instant acceptedAt) {}

    public record Unplanned(Origin origin, Addressees addressees) {}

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
                INSERT INTO notification (id, tenant, traffic_class, edition, expires_at, type, template_version,
                                          request_id, request_hash, accepted_at, params, addressees)
                VALUES (:id, :tenant, :class, :edition, :expiresAt, :type, :version,
                        :requestId, :requestHash, :acceptedAt, :params, :addressees)
                ON CONFLICT (tenant, request_id) DO NOTHING
                """)
                        .param("id", id)
                        .param("tenant", origin.tenant())
                        .param("class", origin.trafficClass().toString())
                        .param("edition", origin.edition())
                        .param("expiresAt", Row.timestamp(origin.expiresAt()))
                        .param("type", notification.type())
                        .param("version", notification.templateVersion())
                        .param("requestId", notification.requestId(), Types.VARCHAR)
                        .param("requestHash", notification.requestHash())
                        .param("acceptedAt", Row.timestamp(notification.acceptedAt()))
                        .param("params", vault.seal(id, shared).bytes())
                        .param("addressees", vault.seal(id, addressees).bytes())
                        .update();
    }

    public Optional<Notification> find(String tenant, UUID id) {
        return findWhere("id", tenant, id);
    }

    public Optional<Notification> findByRequestId(String tenant, String requestId) {
        return findWhere("request_id", tenant, requestId);
    }

    private Optional<Notification> findWhere(String column, String tenant, Object value) {
        return jdbc.sql("""
                SELECT id AS notification_id, tenant, traffic_class, edition, expires_at, type, template_version,
                       request_id, request_hash, accepted_at
                FROM notification WHERE tenant = ? AND %s = ?
                """.formatted(column))
                .params(tenant, value)
                .query(Row.mapper(row -> new Notification(
                        origin(row),
                        row.text("type"),
                        row.integer("template_version"),
                        row.textOrNull("request_id"),
                        row.text("request_hash"),
                        row.instant("accepted_at"))))
                .optional();
    }

    /** Wipes the recipients and secrets from the notifications as it hands them out. */
    public List<Unplanned> takeUnplanned(List<UUID> ids) {
        return jdbc.sql("""
                WITH unplanned AS MATERIALIZED (
                    SELECT id, addressees FROM notification WHERE id = ANY(:ids) AND addressees IS NOT NULL FOR UPDATE)
                UPDATE notification SET addressees = NULL FROM unplanned WHERE notification.id = unplanned.id
                RETURNING notification.id AS notification_id, tenant, traffic_class, edition, expires_at, unplanned.addressees
                """)
                .param("ids", Columns.ids(ids))
                .query(Row.mapper(row -> new Unplanned(
                        origin(row),
                        vault.open(row.id("notification_id"), row.sealed("addressees"), Addressees.class))))
                .list();
    }

    /** Still sealed, so that one which cannot be opened fails only its own deliveries. */
    public Map<UUID, Sealed> sharedParams(Collection<UUID> ids) {
        return jdbc.sql("SELECT id, params FROM notification WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> row.sealed("params")));
    }

    public static Origin origin(Row row) throws SQLException {
        return new Origin(
                row.id("notification_id"),
                row.text("tenant"),
                row.constant("traffic_class", TrafficClass.class),
                row.text("edition"),
                row.instant("expires_at"));
    }
}
