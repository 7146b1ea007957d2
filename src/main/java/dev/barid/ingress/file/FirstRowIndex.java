package dev.barid.ingress.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Disk;
import dev.barid.infra.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Remembers the row in which each text first appeared. It is a hash table of 96-bit salted hashes that moves to mapped
 * files as it grows, so fifty million rows need no more heap than a thousand.
 */
public final class FirstRowIndex {
    public static final int NONE = 0;

    private static final int SHARDS = 16;
    private static final int SLOT_BYTES = 16;
    private static final int INITIAL_SLOTS = 256;
    private static final int MAX_HEAP_BYTES = 256 << 10;

    private record Hash(long high, int low) {}

    private final ByteBuffer[] shards = new ByteBuffer[SHARDS];
    private final int[] sizes = new int[SHARDS];
    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private final byte[] salt = Secret.randomBytes(16);
    private final Path scratch;
    private boolean isEmpty = true;

    public FirstRowIndex(Path scratch) {
        this.scratch = scratch;
        Arrays.setAll(shards, any -> ByteBuffer.allocate(INITIAL_SLOTS * SLOT_BYTES));
    }

    public int rowOf(String text) {
        if (isEmpty) {
            return NONE;
        }
        Hash hash = hashOf(text);
        ByteBuffer table = shards[shardOf(hash)];
        return rowAt(table, slotOf(table, hash));
    }

    /** Returns the row of the first of these texts that has one. */
    public OptionalInt rowOfAny(Stream<String> texts) {
        return texts.mapToInt(this::rowOf).filter(row -> row != NONE).findFirst();
    }

    /** Does nothing if the text already has a row. */
    public void add(String text, int row) {
        isEmpty = false;
        Hash hash = hashOf(text);
        int shard = shardOf(hash);
        ByteBuffer table = shards[shard];
        if (put(table, hash, row) && ++sizes[shard] > table.capacity() / SLOT_BYTES / 4 * 3) {
            shards[shard] = doubled(table);
        }
    }

    private Hash hashOf(String text) {
        digest.update(salt);
        ByteBuffer bytes = ByteBuffer.wrap(digest.digest(text.getBytes(UTF_8)));
        return new Hash(bytes.getLong(), bytes.getInt());
    }

    private static int shardOf(Hash hash) {
        return Math.floorMod(hash.low(), SHARDS);
    }

    private static boolean put(ByteBuffer table, Hash hash, int row) {
        int slot = slotOf(table, hash);
        boolean free = rowAt(table, slot) == NONE;
        if (free) {
            table.putLong(slot, hash.high()).putInt(slot + 8, hash.low()).putInt(slot + 12, row);
        }
        return free;
    }

    /** The offset of the slot that holds the hash, or of the free one where it belongs. */
    private static int slotOf(ByteBuffer table, Hash hash) {
        int mask = table.capacity() - SLOT_BYTES;
        int slot = (int) hash.high() & mask;
        while (rowAt(table, slot) != NONE && !hashAt(table, slot).equals(hash)) {
            slot = (slot + SLOT_BYTES) & mask;
        }
        return slot;
    }

    private static Hash hashAt(ByteBuffer table, int slot) {
        return new Hash(table.getLong(slot), table.getInt(slot + 8));
    }

    private static int rowAt(ByteBuffer table, int slot) {
        return table.getInt(slot + 12);
    }

    private ByteBuffer doubled(ByteBuffer table) {
        ByteBuffer larger = allocate(table.capacity() * 2);
        for (int slot = 0; slot < table.capacity(); slot += SLOT_BYTES) {
            if (rowAt(table, slot) != NONE) {
                put(larger, hashAt(table, slot), rowAt(table, slot));
            }
        }
        return larger;
    }

    /** The file is unlinked from the start, and its space is freed with the buffer. */
    private ByteBuffer allocate(int bytes) {
        if (bytes <= MAX_HEAP_BYTES) {
            return ByteBuffer.allocate(bytes);
        }
        try (var file = Disk.openScratch(scratch)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
