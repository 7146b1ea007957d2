package dev.barid.campaign;

import dev.barid.audience.AudienceOffset;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores campaigns and their cursors. Lock the notification before changing either. */
@Component
public class CampaignStore {
    /** @param version of its row, which each move of a cursor, pause, cancel or new schedule writes */
    record DueCampaign(UUID id, long version) {}

    /** @param dueAt when to move the cursors again; null once every delivery is created */
    record ProgressUpdate(
            DueCampaign campaign, int expanded, @Nullable Instant dueAt) {}

    public record DroppedFileCampaign(UUID notificationId, UUID audienceId, boolean cancelled) {}

    /** A campaign's runs can send long after its last recipient was expanded. Those that only wait to fall back do not count. */
    private static final String ACTIVE_SINCE = """
            (coalesce(finished_at, 'infinity') > :since
             OR (SELECT recipient IS NOT NULL FROM run
                 WHERE notification_id = campaign.notification_id AND ended_at IS NULL LIMIT 1) IS TRUE
             OR EXISTS (SELECT FROM delivery_range
                        WHERE notification_id = campaign.notification_id AND last_id > :firstId OFFSET 0))
            """;

    /** A cursor that has reached the end of its zone is deleted. */
    private static final String CURSORS_GIVEN = """
            given AS (
                SELECT * FROM unnest(:ids::uuid[], :zones::text[], :audiences::uuid[], :positions::int[], :sizes::int[],
                                     :starts::timestamptz[], :spreads::bigint[], :passed::boolean[])
                AS given(notification_id, zone, audience_id, position, size, start, spread_millis, passed) WHERE %s),
            ended AS (
                DELETE FROM campaign_cursor AS stored USING given
                WHERE (stored.notification_id, stored.zone) = (given.notification_id, given.zone) AND given.position = given.size)
            """;

    private static final String SAVE_CURSORS = """
            INSERT INTO campaign_cursor (notification_id, zone, audience_id, position, size, start, spread_millis, passed)
            SELECT * FROM given WHERE position < size
            ON CONFLICT (notification_id, zone) DO UPDATE
            SET position = excluded.position, start = excluded.start, spread_millis = excluded.spread_millis, passed = excluded.passed
            """;

    private final JdbcClient jdbc;

    CampaignStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void insert(NotificationHeader header, Campaign campaign) {
        jdbc.sql("""
                INSERT INTO campaign (notification_id, tenant, traffic_class, audience_id, owns_audience, file, schedule, size)
                VALUES (:id, :tenant, :class, :audience, :owns, :file, :schedule::json, :size)
                """)
                .param("id", header.notificationId())
                .param("tenant", header.tenant())
                .param("class", header.trafficClass().toString())
                .param("audience", campaign.audienceId())
                .param("owns", campaign.ownsAudience())
                .param("file", campaign.file(), Types.VARCHAR)
                .param("schedule", Json.text(campaign.schedule()))
                .param("size", campaign.size())
                .update();
    }

    void reschedule(UUID id, Schedule schedule) {
        jdbc.sql("UPDATE campaign SET schedule = ?::json WHERE notification_id = ?")
                .params(Json.text(schedule), id)
                .update();
    }

    /** Does nothing to a finished campaign. */
    void setDueAt(UUID id, Instant at) {
        jdbc.sql("UPDATE campaign SET due_at = ? WHERE notification_id = ? AND finished_at IS NULL")
                .params(Row.timestamp(at), id)
                .update();
    }

    List<TrafficClass> classesDue(Instant now) {
        return jdbc.sql("""
                        SELECT wanted FROM unnest(:classes::text[]) AS wanted
                        WHERE (SELECT min(due_at) FROM campaign WHERE traffic_class = wanted) <= :now
                        """)
                .param(
                        "classes",
                        TrafficClass.OF_MESSAGES.stream()
                                .map(TrafficClass::toString)
                                .toArray(String[]::new))
                .param("now", Row.timestamp(now))
                .query(Row.mapper(row -> row.enumValue("wanted", TrafficClass.class)))
                .list();
    }

    List<DueCampaign> due(TrafficClass trafficClass, Instant now, int limit) {
        return jdbc.sql("""
                        SELECT notification_id, xmin::text::bigint AS version FROM campaign
                        WHERE traffic_class = ? AND due_at <= ? ORDER BY due_at, notification_id LIMIT ?
                        """)
                .params(trafficClass.toString(), Row.timestamp(now), limit)
                .query(Row.mapper(row -> new DueCampaign(row.id("notification_id"), row.bigint("version"))))
                .list();
    }

    public Map<UUID, Campaign> find(Collection<UUID> ids) {
        return jdbc.sql("""
                        SELECT *, made = size AND NOT EXISTS (
                            SELECT FROM campaign_slice WHERE notification_id = campaign.notification_id OFFSET 0) AS finished
                        FROM campaign WHERE notification_id = ANY(:ids)
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(
                        row -> row.id("notification_id"),
                        row -> new Campaign(
                                row.id("notification_id"),
                                row.id("audience_id"),
                                row.bool("owns_audience"),
                                row.textOrNull("file"),
                                row.json("schedule", Schedule.class),
                                row.integer("size"),
                                row.integer("made"),
                                row.bool("finished"))));
    }

    /** With the scheduled requests, and the topics that are yet to be read. Held campaigns have an index of their own, because approvers poll for them. */
    public List<UUID> ofTenant(String tenant, Set<ControlState> controls, UUID after, int limit) {
        String page = """
                (SELECT notification_id FROM %s AS listed JOIN notification ON id = notification_id
                 WHERE listed.tenant = :tenant AND notification_id > :after AND control = ANY(:controls) %s
                 ORDER BY notification_id LIMIT :limit)
                """;
        return jdbc.sql(
                        controls.equals(Set.of(ControlState.HELD))
                                ? page.formatted("campaign", "AND due_at IS NULL AND finished_at IS NULL")
                                : page.formatted("campaign", "") + "UNION ALL "
                                        + page.formatted("scheduled_request", "") + "UNION ALL "
                                        + page.formatted("topic_cursor", "") + "ORDER BY notification_id LIMIT :limit")
                .param("tenant", tenant)
                .param("controls", controls.stream().map(Enum::name).toArray(String[]::new))
                .param("after", after)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("notification_id")))
                .list();
    }

    /**
     * Locks the notifications, and then saves the cursors. Returns false if any campaign is no longer as it was read, and
     * the caller must then roll back. The commit is not flushed, as that of any delivery which it leads to flushes it too.
     */
    boolean recordProgress(List<ProgressUpdate> updates, List<ZoneCursor> moved, Instant now) {
        int changed = jdbc.sql("""
                WITH locked AS MATERIALIZED (SELECT id FROM notification WHERE id = ANY(:campaigns::uuid[]) ORDER BY id FOR UPDATE),
                %s, saved AS (%s)
                UPDATE campaign SET made = made + step.more, due_at = step.due_at,
                                    finished_at = CASE WHEN step.due_at IS NULL THEN :now::timestamptz END
                FROM commit_unflushed(), locked JOIN unnest(:campaigns::uuid[], :versions::bigint[], :more::int[], :dueAt::timestamptz[])
                    AS step(id, version, more, due_at) USING (id)
                WHERE notification_id = ANY(:campaigns::uuid[]) AND notification_id = id AND campaign.xmin::text::bigint = step.version
                """.formatted(
                                CURSORS_GIVEN.formatted("notification_id IN (SELECT id FROM locked)"), SAVE_CURSORS))
                .param("now", Row.timestamp(now))
                .params(columnsOf(moved))
                .params(SqlArrays.of(updates)
                        .addIds("campaigns", update -> update.campaign().id())
                        .add("versions", update -> update.campaign().version())
                        .add("more", ProgressUpdate::expanded)
                        .add("dueAt", ProgressUpdate::dueAt))
                .update();
        return changed == updates.size();
    }

    void saveCursors(List<ZoneCursor> cursors) {
        if (cursors.isEmpty()) {
            return;
        }
        jdbc.sql("WITH " + CURSORS_GIVEN.formatted("true") + SAVE_CURSORS)
                .params(columnsOf(cursors))
                .update();
    }

    static SqlArrays<ZoneCursor> columnsOf(List<ZoneCursor> cursors) {
        return SqlArrays.of(cursors)
                .add("ids", ZoneCursor::notificationId)
                .add("zones", cursor -> cursor.offset().zone())
                .add("audiences", cursor -> cursor.offset().audienceId())
                .add("positions", cursor -> cursor.offset().position())
                .add("sizes", cursor -> cursor.timetable().size())
                .add("starts", cursor -> cursor.timetable().start())
                .add("spreads", cursor -> cursor.timetable().spread().toMillis())
                .add("passed", ZoneCursor::localTimePassed);
    }

    Map<UUID, List<ZoneCursor>> cursorsOf(Collection<UUID> ids) {
        return jdbc.sql("SELECT * FROM campaign_cursor WHERE notification_id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toGroups(row -> row.id("notification_id"), CampaignStore::cursor));
    }

    static ZoneCursor cursor(Row row) throws SQLException {
        Duration spread = Duration.ofMillis(row.bigint("spread_millis"));
        return new ZoneCursor(
                row.id("notification_id"),
                new AudienceOffset(row.id("audience_id"), row.text("zone"), row.integer("position")),
                new SpreadTimetable(row.instant("start"), spread, row.integer("size")),
                row.bool("passed"));
    }

    boolean isAudienceInUse(UUID audienceId, Instant droppedFilesSince) {
        return activeSince(droppedFilesSince, """
                        SELECT EXISTS (SELECT FROM campaign WHERE audience_id = :audience
                                       AND (finished_at IS NULL OR (file IS NOT NULL AND %s)))
                        """)
                .param("audience", audienceId)
                .query(Boolean.class)
                .single();
    }

    List<TrafficClass> classesSentTo(String tenant, UUID audienceId) {
        return jdbc.sql("SELECT DISTINCT traffic_class FROM campaign WHERE audience_id = ? AND tenant || '' = ?")
                .params(audienceId, tenant)
                .query(Row.mapper(row -> row.enumValue("traffic_class", TrafficClass.class)))
                .list();
    }

    List<UUID> ofAudience(UUID audienceId) {
        return jdbc.sql("SELECT notification_id FROM campaign WHERE audience_id = ?")
                .param(audienceId)
                .query(Row.mapper(row -> row.id("notification_id")))
                .list();
    }

    private JdbcClient.StatementSpec activeSince(Instant since, String sql) {
        return jdbc.sql(sql.formatted(ACTIVE_SINCE))
                .param("since", Row.timestamp(since))
                .param("firstId", Ids.lowerBound(since.plusMillis(1)));
    }

    /** The type's campaigns from dropped files that are unfinished, or finished after {@code since}. */
    public Set<DroppedFileCampaign> droppedSince(String tenant, String type, Instant since) {
        return activeSince(since, """
                        SELECT notification_id, audience_id, control FROM campaign JOIN notification ON id = notification_id
                        WHERE campaign.tenant = :tenant AND file IS NOT NULL AND type = :type AND %s
                        """)
                .param("tenant", tenant)
                .param("type", type)
                .query(Row.mapper(row -> new DroppedFileCampaign(
                        row.id("notification_id"),
                        row.id("audience_id"),
                        row.enumValue("control", ControlState.class) == ControlState.CANCELLED)))
                .set();
    }

    /** Locks until the transaction ends, so that two nodes cannot both accept the same rows as new. */
    public void lockDrops(String tenant, String type) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid drops'), hashtext(?))")
                .param(tenant + " " + type)
                .query()
                .listOfRows();
    }
}
