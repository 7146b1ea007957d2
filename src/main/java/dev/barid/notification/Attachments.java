package dev.barid.notification;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Row;
import dev.barid.provider.Attachment;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A notification's files. They are kept, sealed, until it expires or they are erased. */
@Component
public class Attachments {
    private static final int REMOVED_AT_ONCE = 100;

    /** For each class, on one node. */
    private static final int BYTES_IN_FLIGHT = 16 << 20;

    /** Well within a claim's lease. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** A campaign's every mail has the same ones. */
    private final Cache<UUID, List<Attachment>> opened = Caffeine.newBuilder()
            .maximumWeight(24_000_000)
            .weigher((UUID id, List<Attachment> files) -> 100
                    + files.stream()
                            .mapToInt(file -> file.contentBase64().length())
                            .sum())
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    private final Map<TrafficClass, Semaphore> room = new EnumMap<>(TrafficClass.class);
    private final Database database;
    private final JdbcClient jdbc;
    private final Vault vault;
    private final Clock clock;

    Attachments(Database database, JdbcClient jdbc, Vault vault, Clock clock) {
        TrafficClass.OF_MESSAGES.forEach(trafficClass -> room.put(trafficClass, new Semaphore(BYTES_IN_FLIGHT, true)));
        this.database = database;
        this.jdbc = jdbc;
        this.vault = vault;
        this.clock = clock;
    }

    /** In the transaction that stores the notification. */
    public void add(UUID notificationId, List<Attachment> files) {
        if (!files.isEmpty()) {
            jdbc.sql("INSERT INTO attachment (notification_id, files) VALUES (?, ?)")
                    .params(notificationId, vault.seal(notificationId, files).bytes())
                    .update();
        }
    }

    /** In bytes, of those that have any. */
    public Map<UUID, Integer> sizesOf(Set<UUID> notificationIds) {
        return jdbc.sql(
                        "SELECT notification_id, octet_length(files) AS size FROM attachment WHERE notification_id = ANY(:ids)")
                .param("ids", Columns.ids(notificationIds))
                .query(Row.toMap(row -> row.id("notification_id"), row -> row.integer("size")));
    }

    /** Makes a call with a notification's files, once there is room for them. Each call holds several copies. */
    public CallOutcome during(Origin origin, int size, Function<List<Attachment>, CallOutcome> call) {
        if (size == 0) {
            return call.apply(List.of());
        }
        Semaphore own = requireNonNull(room.get(origin.trafficClass()));
        try {
            if (!own.tryAcquire(size, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                return Departure.WITHHELD;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Departure.WITHHELD;
        }
        try {
            return load(origin).map(call).orElse(Departure.WITHHELD);
        } finally {
            own.release(size);
        }
    }

    /** Empty if they were erased meanwhile, or the database is away. */
    private Optional<List<Attachment>> load(Origin origin) {
        try {
            return Optional.ofNullable(opened.get(
                    origin.notificationId(),
                    id -> database.using(
                                    origin.trafficClass().pool(),
                                    () -> jdbc.sql("SELECT files FROM attachment WHERE notification_id = ?")
                                            .param(id)
                                            .query(Row.mapper(row ->
                                                    List.of(vault.open(id, row.sealed("files"), Attachment[].class))))
                                            .optional())
                            .orElse(null)));
        } catch (DataAccessException e) {
            return Optional.empty();
        }
    }

    /** For a notification of which nothing more can be sent. */
    public void erase(UUID notificationId) {
        jdbc.sql("DELETE FROM attachment WHERE notification_id = ?")
                .param(notificationId)
                .update();
        opened.invalidate(notificationId);
    }

    /** An hour late, for a node whose clock is behind. */
    public void removeExpired() {
        int removed;
        do {
            removed = jdbc.sql("""
                    DELETE FROM attachment WHERE notification_id = ANY(ARRAY(
                        SELECT notification_id FROM attachment
                        WHERE (SELECT expires_at FROM notification WHERE id = notification_id) < ? LIMIT ?))
                    """)
                    .params(Row.timestamp(clock.instant().minus(Duration.ofHours(1))), REMOVED_AT_ONCE)
                    .update();
        } while (removed == REMOVED_AT_ONCE);
    }
}
