package dev.barid.audience;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.recipient.UserKey;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Who subscribes to what. A topic is only a name, and exists while it has a subscriber. */
@Component
public class TopicStore {
    /** @param zone of the user's profile, if it was asked for and there is one */
    public record Subscriber(String userId, @Nullable ZoneId zone) {}

    private final JdbcClient jdbc;

    TopicStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns how many were not subscribed before. */
    int subscribe(String tenant, String topic, Collection<String> userIds) {
        return jdbc.sql("""
                        INSERT INTO topic_subscriber (tenant, topic, user_id)
                        SELECT :tenant, :topic, user_id FROM unnest(:users::text[]) AS user_id ORDER BY user_id
                        ON CONFLICT DO NOTHING
                        """)
                .param("tenant", tenant)
                .param("topic", topic)
                .param("users", SqlArrays.texts(userIds))
                .update();
    }

    void unsubscribe(UserKey user, String topic) {
        jdbc.sql("DELETE FROM topic_subscriber WHERE tenant = ? AND topic = ? AND user_id = ?")
                .params(user.tenant(), topic, user.userId())
                .update();
    }

    /** The user id is written as a range, as in {@link #topicsOf}. */
    public void unsubscribeEverywhere(String tenant, Collection<String> userIds) {
        userIds.forEach(userId ->
                jdbc.sql("""
                        DELETE FROM topic_subscriber WHERE ctid = ANY(ARRAY(
                            SELECT ctid FROM topic_subscriber WHERE tenant = :tenant AND user_id >= :user AND user_id <= :user
                            ORDER BY tenant, user_id, topic))
                        """).param("tenant", tenant).param("user", userId).update());
    }

    /** In the order of their user ids, from the first after {@code after}. */
    public List<Subscriber> subscribers(String tenant, String topic, String after, int limit, boolean withZones) {
        // A profile's key has the database's own collation, which the comparison must have to use its index.
        return jdbc.sql("""
                        SELECT user_id, CASE WHEN :withZones THEN (
                            SELECT time_zone FROM profile
                            WHERE tenant = :tenant AND user_id = subscriber.user_id COLLATE "default") END AS time_zone
                        FROM topic_subscriber AS subscriber
                        WHERE tenant = :tenant AND topic >= :topic AND topic <= :topic AND (topic, user_id) > (:topic, :after)
                        ORDER BY tenant, topic, user_id LIMIT :limit
                        """)
                .param("withZones", withZones)
                .param("tenant", tenant)
                .param("topic", topic)
                .param("after", after)
                .param("limit", limit)
                .query(Row.mapper(row -> new Subscriber(row.text("user_id"), row.zoneOrNull("time_zone"))))
                .list();
    }

    /** The user id is written as a range, so that the planner cannot walk through the tenant's topics for it. */
    List<String> topicsOf(UserKey user, String after, int limit) {
        return jdbc.sql("""
                        SELECT topic FROM topic_subscriber
                        WHERE tenant = :tenant AND user_id >= :user AND user_id <= :user AND (user_id, topic) > (:user, :after)
                        ORDER BY tenant, user_id, topic LIMIT :limit
                        """)
                .param("tenant", user.tenant())
                .param("user", user.userId())
                .param("after", after)
                .param("limit", limit)
                .query(Row.mapper(row -> row.text("topic")))
                .list();
    }
}
