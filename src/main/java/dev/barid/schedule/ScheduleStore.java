package dev.barid.schedule;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.db.Upsert;
import dev.barid.infra.input.Cron;
import dev.barid.infra.memory.Batches;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores recurring schedules. Whoever locks several takes them in the order of their ids. */
@Component
class ScheduleStore {
    private static final LargeColumn NOTIFICATION = new LargeColumn("recurring_schedule", "notification");
    private static final String SELECT = """
            SELECT id, tenant, name, traffic_class, cron, time_zone, done_until, next_at, last_notification_id, last_error, %s
            FROM recurring_schedule
            """.formatted(NOTIFICATION.select());

    private final JdbcClient jdbc;

    ScheduleStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** For schedules that are new, or that this transaction has locked. */
    void write(List<RecurringSchedule> schedules) {
        for (List<RecurringSchedule> batch :
                Batches.splitByBytes(schedules, each -> each.notification().size())) {
            new Upsert<>("recurring_schedule", batch)
                    .insertOnly("id", "uuid", RecurringSchedule::id)
                    .insertOnly("tenant", "text", RecurringSchedule::tenant)
                    .insertOnly("name", "text", RecurringSchedule::name)
                    .insertOnly("traffic_class", "text", RecurringSchedule::trafficClass)
                    .insertOnly("cron", "text", RecurringSchedule::cron)
                    .insertOnly("time_zone", "text", RecurringSchedule::zone)
                    .column("done_until", "timestamptz", RecurringSchedule::doneUntil)
                    .column("next_at", "timestamptz", RecurringSchedule::nextAt)
                    .column("last_notification_id", "uuid", RecurringSchedule::lastNotificationId)
                    .column("last_error", "text", RecurringSchedule::lastError)
                    .encrypted("notification", RecurringSchedule::notification)
                    .execute(jdbc);
        }
    }

    Optional<RecurringSchedule> find(String tenant, String name) {
        return where("tenant = ? AND name = ?", tenant, name).optional();
    }

    /** Locks the name too, whether or not a schedule has it, until the transaction ends. */
    Optional<RecurringSchedule> lock(String tenant, String name) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid schedule'), hashtext(?))")
                .param(tenant + " " + name)
                .query()
                .listOfRows();
        return where("tenant = ? AND name = ? FOR UPDATE", tenant, name).optional();
    }

    List<RecurringSchedule> lock(Collection<UUID> ids) {
        return where("id = ANY(?) ORDER BY id FOR UPDATE", SqlArrays.ids(ids)).list();
    }

    /** In the order of their names. */
    List<RecurringSchedule> ofTenant(String tenant, String after, int limit) {
        return where("tenant = ? AND name > ? ORDER BY tenant, name LIMIT ?", tenant, after, limit)
                .list();
    }

    List<UUID> idsBetween(String tenant, UUID after, UUID before, int limit) {
        return jdbc.sql(
                        "SELECT id FROM recurring_schedule WHERE tenant = ? AND id > ? AND id < ? ORDER BY tenant, id LIMIT ?")
                .params(tenant, after, before, limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    void remove(Collection<UUID> ids) {
        jdbc.sql("DELETE FROM recurring_schedule WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }

    private JdbcClient.MappedQuerySpec<RecurringSchedule> where(String condition, Object... values) {
        return jdbc.sql(SELECT + "WHERE " + condition)
                .params(values)
                .query(Row.mapper(row -> new RecurringSchedule(
                        row.id("id"),
                        row.text("tenant"),
                        row.text("name"),
                        row.enumValue("traffic_class", TrafficClass.class),
                        Cron.parse(row.text("cron")),
                        row.zoneOrNull("time_zone"),
                        NOTIFICATION.read(row, row.id("id"), jdbc),
                        row.instant("done_until"),
                        row.instant("next_at"),
                        row.idOrNull("last_notification_id"),
                        row.textOrNull("last_error"))));
    }
}
