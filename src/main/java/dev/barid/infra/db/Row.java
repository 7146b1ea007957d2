package dev.barid.infra.db;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.EnumNames;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.RowMapper;

/** A row of a result set, with typed getters that say whether they can return null. */
public final class Row {
    private final ResultSet result;

    private Row(ResultSet result) {
        this.result = result;
    }

    public interface Reader<T> {
        T read(Row row) throws SQLException;
    }

    public static <T> RowMapper<T> mapper(Reader<T> reader) {
        return (result, number) -> reader.read(new Row(result));
    }

    /** Reads the rows into a map. If two rows have the same key, the later one wins. */
    public static <K, V> ResultSetExtractor<Map<K, V>> toMap(Reader<K> key, Reader<V> value) {
        return result -> {
            var map = new HashMap<K, V>();
            var row = new Row(result);
            while (result.next()) {
                map.put(key.read(row), value.read(row));
            }
            return map;
        };
    }

    /** Reads the rows into a list for each key, in the order of the rows. */
    public static <K, V> ResultSetExtractor<Map<K, List<V>>> toGroups(Reader<K> key, Reader<V> value) {
        return result -> {
            var groups = new HashMap<K, List<V>>();
            var row = new Row(result);
            while (result.next()) {
                groups.computeIfAbsent(key.read(row), first -> new ArrayList<>())
                        .add(value.read(row));
            }
            return groups;
        };
    }

    /** The driver does not take an {@link Instant} as a parameter. */
    public static OffsetDateTime timestamp(Instant instant) {
        return instant.atOffset(ZoneOffset.UTC);
    }

    public boolean isNull(String column) throws SQLException {
        return result.getObject(column) == null;
    }

    public UUID id(String column) throws SQLException {
        return result.getObject(column, UUID.class);
    }

    public @Nullable UUID idOrNull(String column) throws SQLException {
        return result.getObject(column, UUID.class);
    }

    /** Reads an array column. A null array gives an empty list. */
    public List<UUID> ids(String column) throws SQLException {
        java.sql.Array ids = result.getArray(column);
        return ids == null ? List.of() : List.of((UUID[]) ids.getArray());
    }

    public List<String> texts(String column) throws SQLException {
        return List.of((String[]) result.getArray(column).getArray());
    }

    public String text(String column) throws SQLException {
        return result.getString(column);
    }

    public @Nullable String textOrNull(String column) throws SQLException {
        return result.getString(column);
    }

    public int integer(String column) throws SQLException {
        return result.getInt(column);
    }

    public long bigint(String column) throws SQLException {
        return result.getLong(column);
    }

    public boolean bool(String column) throws SQLException {
        return result.getBoolean(column);
    }

    public Instant instant(String column) throws SQLException {
        return requireNonNull(instantOrNull(column));
    }

    public @Nullable Instant instantOrNull(String column) throws SQLException {
        OffsetDateTime time = result.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    public <E extends Enum<E>> E enumValue(String column, Class<E> type) throws SQLException {
        return EnumNames.parse(type, text(column));
    }

    public <E extends Enum<E>> @Nullable E enumOrNull(String column, Class<E> type) throws SQLException {
        String name = textOrNull(column);
        return name == null ? null : EnumNames.parse(type, name);
    }

    public @Nullable ZoneId zoneOrNull(String column) throws SQLException {
        String name = textOrNull(column);
        return name == null ? null : ZoneId.of(name);
    }

    public <T> T json(String column, Class<T> type) throws SQLException {
        return Json.MAPPER.readValue(text(column), type);
    }

    public Encrypted encrypted(String column) throws SQLException {
        return requireNonNull(encryptedOrNull(column));
    }

    public @Nullable Encrypted encryptedOrNull(String column) throws SQLException {
        byte[] bytes = result.getBytes(column);
        return bytes == null ? null : new Encrypted(bytes);
    }
}
