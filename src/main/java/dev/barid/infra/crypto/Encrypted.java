package dev.barid.infra.crypto;

import java.util.function.Supplier;

/** A value that {@link FieldEncryptor} encrypted. Stores take this type, so plain text cannot be written by mistake. */
public final class Encrypted {
    /** A batch of rows is read with values up to this size. A larger value is fetched when it is needed. */
    public static final int SMALL_BYTES = 8 << 10;

    private final int size;
    private final Supplier<byte[]> bytes;

    public Encrypted(byte[] bytes) {
        this(bytes.length, () -> bytes);
    }

    private Encrypted(int size, Supplier<byte[]> bytes) {
        this.size = size;
        this.bytes = bytes;
    }

    /** Returns a value that takes no memory, as each use fetches it again. */
    public static Encrypted deferred(int size, Supplier<Encrypted> fetch) {
        return new Encrypted(size, () -> fetch.get().bytes());
    }

    public byte[] bytes() {
        return bytes.get();
    }

    public int size() {
        return size;
    }

    public boolean isSmall() {
        return size <= SMALL_BYTES;
    }
}
