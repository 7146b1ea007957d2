package dev.barid.infra.db;

import dev.barid.infra.crypto.Encrypted;
import java.sql.SQLException;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * An encrypted column whose values can be large. A batch query reads only the small values, which keeps its result
 * small. A large value is fetched by its row's {@code id} each time it is decrypted.
 */
public record LargeColumn(String table, String name) {
    /** Returns the SQL for a select list. PostgreSQL knows a value's length without reading the value. */
    public String select() {
        return "CASE WHEN octet_length(%1$s) <= %2$d THEN %1$s END AS %1$s, octet_length(%1$s) AS %1$s_size"
                .formatted(name, Encrypted.SMALL_BYTES);
    }

    public Encrypted read(Row row, UUID id, JdbcClient jdbc) throws SQLException {
        Encrypted small = row.encryptedOrNull(name);
        return small != null
                ? small
                : Encrypted.deferred(
                        row.integer(name + "_size"),
                        () -> jdbc.sql("SELECT " + name + " FROM " + table + " WHERE id = ?")
                                .param(id)
                                .query(Row.mapper(whole -> whole.encrypted(name)))
                                .single());
    }
}
