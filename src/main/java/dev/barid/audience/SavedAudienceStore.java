package dev.barid.audience;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.input.Problem;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The audiences that operators have named, to use them again. A name does not keep an audience from ageing out. */
@Component
public class SavedAudienceStore {
    public static final int MAX_LISTED = 200;

    /** @param lastUsed when its newest campaign was made */
    public record Saved(
            String tenant,
            String name,
            String author,
            Audience audience,
            @Nullable Instant lastUsed) {}

    private final JdbcClient jdbc;

    SavedAudienceStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Names or renames the audience. Returns false if another of the tenant's has that name. */
    public boolean save(String tenant, UUID audienceId, String name, String author) {
        try {
            int saved = jdbc.sql("""
                            INSERT INTO saved_audience (audience_id, tenant, name, author)
                            SELECT id, tenant, ?, ? FROM audience WHERE id = ? AND tenant = ? AND remove_at IS NULL FOR SHARE
                            ON CONFLICT (audience_id) DO UPDATE SET name = excluded.name
                            """).params(name, author, audienceId, tenant).update();
            if (saved == 0) {
                throw Problem.notFound("audience");
            }
            return true;
        } catch (DuplicateKeyException nameIsTaken) {
            return false;
        }
    }

    public Optional<String> nameOf(UUID audienceId) {
        return jdbc.sql("SELECT name FROM saved_audience WHERE audience_id = ?")
                .param(audienceId)
                .query(String.class)
                .optional();
    }

    /** The first {@link #MAX_LISTED}, by tenant and name. */
    public List<Saved> of(Collection<String> tenants) {
        return jdbc.sql("""
                        SELECT saved.*, (SELECT content FROM audience WHERE id = saved.audience_id),
                               (SELECT notification_id FROM (
                                    SELECT notification_id FROM campaign WHERE audience_id = saved.audience_id OFFSET 0) AS used
                                ORDER BY notification_id DESC LIMIT 1) AS newest
                        FROM (SELECT * FROM saved_audience WHERE tenant = ANY(:tenants::text[]) ORDER BY tenant, name LIMIT :limit) AS saved
                        ORDER BY tenant, name
                        """)
                .param("tenants", SqlArrays.texts(tenants))
                .param("limit", MAX_LISTED)
                .query(Row.mapper(row -> new Saved(
                        row.text("tenant"),
                        row.text("name"),
                        row.text("author"),
                        row.json("content", Audience.class),
                        row.isNull("newest") ? null : Ids.timeOf(row.id("newest")))))
                .list();
    }
}
