package dev.barid.infra.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.barid.infra.crypto.Encrypted;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.stereotype.Component;

/** Inserts rows by {@code COPY} in its binary format, which costs PostgreSQL far less time and log than an {@code INSERT}. */
@Component
public class BinaryCopy {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xFF, '\r', '\n', 0};
    private static final long EPOCH_SECOND =
            Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();

    /** An array of half a megabyte is humongous to G1 in a small heap, and each of those can start a marking cycle. */
    private static final int PART_BYTES = 64 << 10;

    private static final int NULL = -1;
    private static final int TEXT_OID = 25;
    private static final int UUID_OID = 2950;

    private final JdbcOperations jdbc;

    BinaryCopy(JdbcOperations jdbc) {
        this.jdbc = jdbc;
    }

    /** Joins the caller's transaction. All the rows are encoded first, as a large value may have to be fetched. */
    public <T> void into(String table, List<CopyColumn<T>> columns, List<T> rows) {
        if (rows.isEmpty()) {
            return;
        }
        var parts = new ArrayList<byte[]>();
        ByteBuf out = Unpooled.buffer(Math.min(rows.size() * 512, 2 * PART_BYTES))
                .writeBytes(SIGNATURE)
                .writeLong(0);
        for (T row : rows) {
            if (out.readableBytes() >= PART_BYTES) {
                parts.add(ByteBufUtil.getBytes(out));
                out.clear();
            }
            out.writeShort(columns.size());
            for (CopyColumn<T> column : columns) {
                write(column.value().apply(row), out);
            }
        }
        parts.add(ByteBufUtil.getBytes(out.writeShort(NULL)));
        String names = columns.stream().map(CopyColumn::name).collect(joining(", "));
        jdbc.execute((ConnectionCallback<Long>) connection -> {
            CopyIn copy = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + table + " (" + names + ") FROM STDIN (FORMAT binary)");
            for (byte[] part : parts) {
                copy.writeToCopy(part, 0, part.length);
            }
            return copy.endCopy();
        });
    }

    private static void write(@Nullable Object value, ByteBuf out) {
        int lengthAt = out.writerIndex();
        out.writeInt(NULL);
        if (value != null) {
            writeContent(value, out);
            out.setInt(lengthAt, out.writerIndex() - lengthAt - Integer.BYTES);
        }
    }

    private static void writeContent(Object value, ByteBuf out) {
        if (value instanceof String text) {
            out.writeBytes(text.getBytes(UTF_8));
        } else if (value instanceof UUID id) {
            out.writeLong(id.getMostSignificantBits()).writeLong(id.getLeastSignificantBits());
        } else if (value instanceof Instant time) {
            out.writeLong((time.getEpochSecond() - EPOCH_SECOND) * 1_000_000 + time.getNano() / 1_000);
        } else if (value instanceof Integer number) {
            out.writeInt(number);
        } else if (value instanceof Long number) {
            out.writeLong(number);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Encrypted encrypted) {
            out.writeBytes(encrypted.bytes());
        } else {
            writeArray((List<?>) value, out);
        }
    }

    /** One dimension, no nulls, and counted from 1. The list must not be empty, as its first item tells the type. */
    private static void writeArray(List<?> items, ByteBuf out) {
        out.writeInt(1).writeInt(0).writeInt(items.get(0) instanceof UUID ? UUID_OID : TEXT_OID);
        out.writeInt(items.size()).writeInt(1);
        items.forEach(item -> write(item, out));
    }
}
