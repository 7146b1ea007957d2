package dev.barid.notification.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.memory.Batches;
import dev.barid.notification.model.PastNotificationStore.RequestKey;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores notifications. The column {@code addressees} holds {@link PendingRecipients}. */
@Component
public class NotificationStore {
    private static final LargeColumn PARAMS = new LargeColumn("notification", "params");
    private static final LargeColumn ADDRESSEES = new LargeColumn("notification", "addressees");
    private static final String COLUMNS = """
            id AS notification_id, tenant, traffic_class, edition, campaign, expires_at, type, template_version,
            request_id, request_hash, accepted_at, control, traceparent
            """;

    /** @param requestHash tells a retry of a request from a different request with the same {@code requestId} */
    public record Notification(
            NotificationHeader header,
            String type,
            int templateVersion,
            @Nullable String requestId,
            String requestHash,
            Instant acceptedAt,
            ControlState control,
            @Nullable String traceparent) {
        /** One that the hub makes itself, and that is part of no trace. */
        public Notification(
                NotificationHeader header,
                String type,
                int templateVersion,
                @Nullable String requestId,
                String requestHash,
                Instant acceptedAt,
                ControlState control) {
            this(header, type, templateVersion, requestId, requestHash, acceptedAt, control, null);
        }

        public UUID id() {
            return header.notificationId();
        }
    }

    /** @param recipients null if its deliveries are created in the transaction that inserts it */
    public record NewNotification(
            Notification notification,
            Encrypted params,
            @Nullable Encrypted recipients) {
        public NotificationHeader header() {
            return notification.header();
        }
    }

    /** A notification that still has deliveries to create, with its encrypted parameters and recipients. */
    public record AwaitingFanOut(Notification notification, Encrypted params, Encrypted recipients) {
        public NotificationHeader header() {
            return notification.header();
        }

        public int size() {
            return params.size() + recipients.size();
        }
    }

    /** @param shared the parameters that all recipients share, the secret ones too */
    public record Decrypted(AwaitingFanOut encrypted, Params shared, List<AudienceMember> members) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final NotificationRows rows;
    private final PastNotificationStore past;
    private final TypeSnapshotStore snapshots;
    private final Shards shards;

    NotificationStore(
            JdbcClient jdbc,
            FieldEncryptor encryptor,
            NotificationRows rows,
            PastNotificationStore past,
            TypeSnapshotStore snapshots,
            Shards shards) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.rows = rows;
        this.past = past;
        this.snapshots = snapshots;
        this.shards = shards;
    }

    /** Keeps the secret parameters with the recipients, so that both are wiped once the last delivery is created. */
    public NewNotification encrypt(
            Notification notification, ParamSpecs specs, Params shared, List<AudienceMember> members) {
        return new NewNotification(
                notification,
                encryptor.encrypt(notification.id(), specs.nonSecretOf(shared)),
                encryptor.encrypt(notification.id(), new PendingRecipients(members, specs.secretOf(shared))));
    }

    /** For a notification whose deliveries are created at once, so that it stores neither recipients nor secrets. */
    public NewNotification encryptWithoutRecipients(Notification notification, ParamSpecs specs, Params shared) {
        return new NewNotification(notification, encryptor.encrypt(notification.id(), specs.nonSecretOf(shared)), null);
    }

    /** Returns false if the request id is taken. A concurrent duplicate waits until the first has committed. */
    public boolean insert(NewNotification incoming) {
        return !insert(List.of(incoming), "0").isEmpty();
    }

    /** For notifications that have no request id, and so are never repeats. */
    public void insertAll(List<NewNotification> incoming) {
        Batches.splitByBytes(
                        incoming,
                        row -> (long) row.params().size()
                                + (row.recipients() == null
                                        ? 0
                                        : row.recipients().size()))
                .forEach(batch -> insert(batch, "0"));
    }

    /**
     * Returns the ids that were inserted. Throws rather than let one concurrent duplicate hold up the whole batch, and leaves
     * out those whose request id cannot be checked now.
     */
    public Set<UUID> insertWithoutWaiting(List<NewNotification> incoming) {
        return insert(
                shards.areReachable()
                        ? incoming
                        : incoming.stream().filter(each -> !needsHistory(each)).toList(),
                "50ms");
    }

    /** While a worker is down, a type that prefers a duplicate to a loss is checked only against the unexpired requests. */
    private boolean needsHistory(NewNotification incoming) {
        return incoming.notification().requestId() != null
                && (shards.areReachable()
                        || !snapshots.of(incoming.header()).rules().repeatsUnknown());
    }

    /** History is asked after the insert, which waits for a request with the same id that is just moving there. */
    @CanIgnoreReturnValue
    private Set<UUID> insert(List<NewNotification> incoming, String lockTimeout) {
        var inserted = new HashSet<>(insertRows(incoming, lockTimeout));
        var unchecked = new HashMap<RequestKey, UUID>();
        for (NewNotification each : incoming) {
            Notification notification = each.notification();
            if (inserted.contains(notification.id()) && needsHistory(each)) {
                unchecked.put(
                        new RequestKey(each.header().tenant(), requireNonNull(notification.requestId())),
                        notification.id());
            }
        }
        List<UUID> repeats =
                past
                        .withRequestIds(unchecked.keySet().stream()
                                .map(RequestKey::requestId)
                                .toList())
                        .stream()
                        .flatMap(earlier -> Stream.ofNullable(unchecked.get(earlier.key())))
                        .toList();
        if (!repeats.isEmpty()) {
            jdbc.sql("DELETE FROM notification WHERE id = ANY(:ids)")
                    .param("ids", SqlArrays.ids(repeats))
                    .update();
            repeats.forEach(inserted::remove);
        }
        return inserted;
    }

    private Set<UUID> insertRows(List<NewNotification> incoming, String lockTimeout) {
        return jdbc.sql("""
                INSERT INTO notification (id, tenant, traffic_class, edition, campaign, expires_at, type, template_version,
                                          request_id, request_hash, accepted_at, control, params, addressees, traceparent)
                SELECT given.* FROM set_config('lock_timeout', :lockTimeout, true), unnest(
                    :ids::uuid[], :tenants::text[], :classes::text[], :editions::text[], :campaigns::boolean[],
                    :expiries::timestamptz[], :types::text[], :versions::int[], :requestIds::text[], :requestHashes::text[],
                    :acceptances::timestamptz[], :controls::text[], :params::bytea[], :addressees::bytea[],
                    :traceparents::text[]) AS given
                ON CONFLICT (tenant, request_id) DO NOTHING
                RETURNING id
                """)
                .param("lockTimeout", lockTimeout)
                .params(SqlArrays.of(incoming)
                        .addIds("ids", each -> each.header().notificationId())
                        .add("tenants", each -> each.header().tenant())
                        .add("classes", each -> each.header().trafficClass())
                        .add("editions", each -> each.header().snapshotDigest())
                        .add("campaigns", each -> each.header().campaign())
                        .addInstants("expiries", each -> each.header().expiresAt())
                        .add("types", each -> each.notification().type())
                        .add("versions", each -> each.notification().templateVersion())
                        .add("requestIds", each -> each.notification().requestId())
                        .add("requestHashes", each -> each.notification().requestHash())
                        .addInstants("acceptances", each -> each.notification().acceptedAt())
                        .add("controls", each -> each.notification().control().name())
                        .add("traceparents", each -> each.notification().traceparent())
                        .addEncrypted("params", NewNotification::params)
                        .addEncrypted("addressees", NewNotification::recipients))
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }

    public Optional<Notification> find(String tenant, UUID id) {
        return find(tenant, List.of(id)).stream().findFirst();
    }

    public List<Notification> find(String tenant, Collection<UUID> ids) {
        return find(ids).stream()
                .filter(notification -> notification.header().tenant().equals(tenant))
                .toList();
    }

    /** Of any tenant, in the order of their ids. */
    public List<Notification> find(Collection<UUID> ids) {
        return rows.read(ids, COLUMNS, NotificationStore::notification).values().stream()
                .sorted(comparing(Notification::id, Ids.ORDER))
                .toList();
    }

    /** Whether some of its recipients have neither deliveries nor a run yet. */
    public boolean awaitsFanOut(UUID id) {
        return jdbc.sql("SELECT EXISTS (SELECT FROM notification WHERE id = ? AND addressees IS NOT NULL)")
                .param(id)
                .query(Boolean.class)
                .single();
    }

    /** For a notification to a topic, once its subscribers are an audience. */
    public void markCampaign(UUID id) {
        jdbc.sql("UPDATE notification SET campaign = true WHERE id = ?")
                .param(id)
                .update();
    }

    public Optional<Notification> findByRequestId(String tenant, String requestId) {
        return where("request_id = ?", tenant, requestId)
                .optional()
                .or(() -> past.withRequestIds(List.of(requestId)).stream()
                        .filter(earlier -> earlier.key().tenant().equals(tenant))
                        .findFirst()
                        .flatMap(earlier -> find(tenant, earlier.notificationId())));
    }

    /** Waits for a running fan-out of the notification. Empty for one that has moved to history. */
    public Optional<Notification> lock(String tenant, UUID id) {
        return where("id = ? FOR UPDATE", tenant, id).optional();
    }

    private JdbcClient.MappedQuerySpec<Notification> where(String condition, String tenant, Object value) {
        return jdbc.sql("SELECT " + COLUMNS + " FROM notification WHERE tenant = ? AND " + condition)
                .param(1, tenant)
                .param(2, value)
                .query(Row.mapper(NotificationStore::notification));
    }

    /** Leaves out notifications that have no request id. */
    public Map<UUID, String> requestIds(Collection<UUID> ids) {
        return textsOf(ids, "request_id");
    }

    /** Leaves out notifications that are not traced. */
    public Map<UUID, String> traceparents(Collection<UUID> ids) {
        return textsOf(ids, "traceparent");
    }

    private Map<UUID, String> textsOf(Collection<UUID> ids, String column) {
        var texts = new HashMap<UUID, String>();
        rows.read(ids, column, row -> Optional.ofNullable(row.textOrNull(column)))
                .forEach((id, text) -> text.ifPresent(present -> texts.put(id, present)));
        return texts;
    }

    public void updateControl(NotificationHeader header, ControlState control) {
        for (String table : List.of("notification", "past_notification")) {
            int changed = jdbc.sql("UPDATE " + table + " SET control = ?, expires_at = ? WHERE id = ?")
                    .params(control.name(), Row.timestamp(header.expiresAt()), header.notificationId())
                    .update();
            if (changed > 0) {
                return;
            }
        }
    }

    /**
     * A paused notification is locked, so that it cannot be resumed until the transaction ends. If that has to wait for
     * a resume or a cancel, the answer holds the new state.
     */
    public Map<UUID, ControlState> pausedOrCancelled(Collection<UUID> ids) {
        Row.Reader<ControlState> control = row -> row.enumValue("control", ControlState.class);
        Map<UUID, ControlState> halted = rows.read(ids, "control", control);
        halted.values().removeIf(state -> state != ControlState.PAUSED && state != ControlState.CANCELLED);
        List<UUID> paused = halted.keySet().stream()
                .filter(id -> halted.get(id) == ControlState.PAUSED)
                .toList();
        if (!paused.isEmpty()) {
            halted.putAll(jdbc.sql("SELECT id, control FROM notification WHERE id = ANY(:ids) ORDER BY id FOR SHARE")
                    .param("ids", SqlArrays.ids(paused))
                    .query(Row.toMap(row -> row.id("id"), control)));
        }
        return halted;
    }

    /** Waits for notifications that another transaction has locked. */
    public List<AwaitingFanOut> lockForFanOut(List<UUID> ids) {
        return awaitingFanOut(ids, "ORDER BY id FOR UPDATE");
    }

    /** Locks nothing. */
    public List<AwaitingFanOut> awaitingFanOut(List<UUID> ids) {
        return awaitingFanOut(ids, "");
    }

    private List<AwaitingFanOut> awaitingFanOut(List<UUID> ids, String locking) {
        return jdbc.sql("SELECT %s, %s, %s FROM notification WHERE id = ANY(:ids) AND addressees IS NOT NULL %s"
                        .formatted(COLUMNS, PARAMS.select(), ADDRESSEES.select(), locking))
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> {
                    UUID id = row.id("notification_id");
                    return new AwaitingFanOut(
                            notification(row), PARAMS.read(row, id, jdbc), ADDRESSEES.read(row, id, jdbc));
                }))
                .list();
    }

    public Decrypted decrypt(AwaitingFanOut notification) {
        UUID id = notification.header().notificationId();
        PendingRecipients pending = encryptor.decrypt(id, notification.recipients(), PendingRecipients.class);
        Params shared =
                encryptor.decrypt(id, notification.params(), Params.class).overriddenBy(pending.secrets());
        return new Decrypted(notification, shared, pending.members());
    }

    /** Wipes the recipients and secrets. Call this once the last delivery is created. */
    public void markFannedOut(Collection<UUID> ids) {
        jdbc.sql("UPDATE notification SET addressees = NULL WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }

    /** Each value decrypts to {@link Params}. */
    public Map<UUID, Encrypted> sharedParams(Collection<UUID> ids) {
        return rows.read(
                ids,
                PARAMS.select(),
                row -> new LargeColumn(row.text("stored_in"), PARAMS.name()).read(row, row.id("id"), jdbc));
    }

    private static Notification notification(Row row) throws SQLException {
        return new Notification(
                header(row),
                row.text("type"),
                row.integer("template_version"),
                row.textOrNull("request_id"),
                row.text("request_hash"),
                row.instant("accepted_at"),
                row.enumValue("control", ControlState.class),
                row.textOrNull("traceparent"));
    }

    public static NotificationHeader header(Row row) throws SQLException {
        return new NotificationHeader(
                row.id("notification_id"),
                row.text("tenant"),
                row.enumValue("traffic_class", TrafficClass.class),
                row.text("edition"),
                row.bool("campaign"),
                row.instant("expires_at"));
    }
}
