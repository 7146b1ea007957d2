package dev.barid.infra.db;

import dev.barid.infra.crypto.Encrypted;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.SqlValue;

/** Named parameters that hold a batch of rows, one array for each column, for a statement that uses {@code unnest}. */
public final class SqlArrays<T> extends AbstractMap<String, Object> {
    private final Collection<T> rows;
    private final Map<String, Object> arrays = new HashMap<>();

    private SqlArrays(Collection<T> rows) {
        this.rows = rows;
    }

    public static <T> SqlArrays<T> of(Collection<T> rows) {
        return new SqlArrays<>(rows);
    }

    public static SqlValue ids(Collection<UUID> ids) {
        return BinaryArray.ofIds(ids, id -> id);
    }

    public static String[] texts(Collection<String> texts) {
        return texts.toArray(String[]::new);
    }

    /** Values are sent as text, so the statement must cast the array, as in {@code :counts::int[]}. */
    public SqlArrays<T> add(String name, Function<T, ? extends @Nullable Object> column) {
        var texts = new @Nullable String[rows.size()];
        int index = 0;
        for (T row : rows) {
            texts[index++] = Objects.toString(column.apply(row), null);
        }
        arrays.put(name, texts);
        return this;
    }

    public SqlArrays<T> addIds(String name, Function<T, @Nullable UUID> column) {
        arrays.put(name, BinaryArray.ofIds(rows, column));
        return this;
    }

    public SqlArrays<T> addInstants(String name, Function<T, @Nullable Instant> column) {
        arrays.put(name, BinaryArray.ofInstants(rows, column));
        return this;
    }

    public SqlArrays<T> addEncrypted(String name, Function<T, @Nullable Encrypted> column) {
        var values = new byte[rows.size()][];
        int index = 0;
        for (T row : rows) {
            Encrypted value = column.apply(row);
            values[index++] = value == null ? null : value.bytes();
        }
        arrays.put(name, values);
        return this;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return arrays.entrySet();
    }
}
