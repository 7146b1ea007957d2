package dev.barid.notification.model;

import dev.barid.infra.db.SqlArrays;
import java.sql.Types;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What people know a notification by. Few have a label, so it is written apart from the row that holds it. */
@Component
public class NotificationLabelStore {
    /**
     * @param author the operator who sent or approved it
     * @param secretNames the secret parameters that a campaign was given for everyone
     */
    public record Label(@Nullable String name, @Nullable String author, List<String> secretNames) {
        public static final Label NONE = new Label(null, null, List.of());
    }

    private final JdbcClient jdbc;
    private final NotificationRows rows;

    NotificationLabelStore(JdbcClient jdbc, NotificationRows rows) {
        this.jdbc = jdbc;
        this.rows = rows;
    }

    public void save(UUID id, @Nullable String name, List<String> secretNames) {
        jdbc.sql("UPDATE notification SET name = :name, secret_names = :secrets::text[] WHERE id = :id")
                .param("name", name, Types.VARCHAR)
                .param("secrets", SqlArrays.texts(secretNames))
                .param("id", id)
                .update();
    }

    /** The first author stays. */
    public void setAuthor(UUID id, String author) {
        jdbc.sql("UPDATE notification SET author = ? WHERE id = ? AND author IS NULL")
                .params(author, id)
                .update();
    }

    public Label of(UUID id) {
        return of(List.of(id)).getOrDefault(id, Label.NONE);
    }

    public Map<UUID, Label> of(Collection<UUID> ids) {
        return rows.read(
                ids,
                "name, author, coalesce(secret_names, '{}') AS secrets",
                row -> new Label(row.textOrNull("name"), row.textOrNull("author"), row.texts("secrets")));
    }
}
