package dev.barid.infra.db;

import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;
import org.springframework.jdbc.support.SqlValue;

/**
 * An array parameter in PostgreSQL's binary format, for the two types that the driver would send as text, which
 * costs several times as much to print and to parse.
 */
final class BinaryArray implements SqlValue {
    private static final int HEADER_BYTES = 5 * Integer.BYTES;
    private static final long POSTGRES_EPOCH_SECOND =
            Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();

    private record Type<V>(int arrayOid, int elementOid, int elementBytes, BiConsumer<ByteBuffer, V> writer) {}

    private static final Type<UUID> IDS = new Type<>(
            Oid.UUID_ARRAY,
            Oid.UUID,
            2 * Long.BYTES,
            (out, id) -> out.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits()));
    private static final Type<Instant> INSTANTS =
            new Type<>(Oid.TIMESTAMPTZ_ARRAY, Oid.TIMESTAMPTZ, Long.BYTES, (out, time) -> out.putLong(microsOf(time)));

    private final int oid;
    private final byte[] bytes;

    private BinaryArray(int oid, byte[] bytes) {
        this.oid = oid;
        this.bytes = bytes;
    }

    static <T> BinaryArray ofIds(Collection<T> rows, Function<T, @Nullable UUID> column) {
        return of(IDS, rows, column);
    }

    static <T> BinaryArray ofInstants(Collection<T> rows, Function<T, @Nullable Instant> column) {
        return of(INSTANTS, rows, column);
    }

    private static <T, V> BinaryArray of(Type<V> type, Collection<T> rows, Function<T, @Nullable V> column) {
        var out = ByteBuffer.allocate(HEADER_BYTES + rows.size() * (Integer.BYTES + type.elementBytes()));
        // One dimension, a flag that the server works out again, the type, the length and the first index.
        out.putInt(1).putInt(0).putInt(type.elementOid()).putInt(rows.size()).putInt(1);
        for (T row : rows) {
            V value = column.apply(row);
            if (value == null) {
                out.putInt(-1);
            } else {
                type.writer().accept(out.putInt(type.elementBytes()), value);
            }
        }
        return new BinaryArray(type.arrayOid(), Arrays.copyOf(out.array(), out.position()));
    }

    /** Rounds to the nearest microsecond, as the driver does for a single time. */
    private static long microsOf(Instant time) {
        return Math.multiplyExact(time.getEpochSecond() - POSTGRES_EPOCH_SECOND, 1_000_000)
                + (time.getNano() + 500) / 1_000;
    }

    @Override
    public void setValue(PreparedStatement statement, int index) throws SQLException {
        statement.setArray(index, new PgArray(statement.getConnection().unwrap(BaseConnection.class), oid, bytes));
    }

    @Override
    public void cleanup() {}
}
