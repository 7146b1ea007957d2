package dev.barid.infra.db;

import dev.barid.infra.crypto.Encrypted;
import java.time.Instant;
import java.util.Collection;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Inserts or updates whole rows by their {@code id}, in one statement for which each column is named only once. */
public final class Upsert<T> {
    private final String table;
    private final SqlArrays<T> arrays;
    private final StringJoiner names = new StringJoiner(", ");
    private final StringJoiner params = new StringJoiner(", ");
    private final StringJoiner values = new StringJoiner(", ");
    private final StringJoiner updates = new StringJoiner(", ");

    /** The rows are written, and so locked, in the order given. */
    public Upsert(String table, Collection<T> rows) {
        this.table = table;
        this.arrays = SqlArrays.of(rows);
    }

    /** Adds a column that an update leaves as it is. */
    public Upsert<T> insertOnly(String name, String type, Function<T, @Nullable Object> value) {
        switch (type) {
            case "uuid" -> arrays.addIds(name, row -> (UUID) value.apply(row));
            case "timestamptz" -> arrays.addInstants(name, row -> (Instant) value.apply(row));
            default -> arrays.add(name, value);
        }
        return declare(name, type);
    }

    /** @param value for an array type, its text form, such as {@code {a,b}} */
    public Upsert<T> column(String name, String type, Function<T, @Nullable Object> value) {
        updates.add(name + " = excluded." + name);
        return insertOnly(name, type, value);
    }

    public Upsert<T> encrypted(String name, Function<T, @Nullable Encrypted> value) {
        updates.add(name + " = excluded." + name);
        arrays.addEncrypted(name, value);
        return declare(name, "bytea");
    }

    private Upsert<T> declare(String name, String type) {
        names.add(name);
        // unnest would flatten an array of arrays, so each row's array travels as text.
        params.add(":" + name + "::" + (type.endsWith("[]") ? "text" : type) + "[]");
        values.add(name + "::" + type);
        return this;
    }

    public void execute(JdbcClient jdbc) {
        jdbc.sql("INSERT INTO %s (%s) SELECT %s FROM unnest(%s) AS given(%2$s) ON CONFLICT (id) DO UPDATE SET %5$s"
                        .formatted(table, names, values, params, updates))
                .params(arrays)
                .update();
    }
}
