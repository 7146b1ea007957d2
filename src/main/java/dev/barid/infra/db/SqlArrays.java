package dev.barid.infra.db;

import dev.barid.infra.crypto.Encrypted;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

    public static UUID[] ids(Collection<UUID> ids) {
        return ids.toArray(UUID[]::new);
    }

    public static String[] texts(Collection<String> texts) {
        return texts.toArray(String[]::new);
    }

    /** Values are sent as text, so the statement must cast the array, as in {@code :ids::uuid[]}. */
    public SqlArrays<T> add(String name, Function<T, ? extends @Nullable Object> column) {
        arrays.put(
                name,
                rows.stream()
                        .map(row -> Objects.toString(column.apply(row), null))
                        .toArray(String[]::new));
        return this;
    }

    public SqlArrays<T> addEncrypted(String name, Function<T, @Nullable Encrypted> column) {
        arrays.put(
                name,
                rows.stream()
                        .map(column)
                        .map(value -> value == null ? null : value.bytes())
                        .toArray(byte[][]::new));
        return this;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return arrays.entrySet();
    }
}
