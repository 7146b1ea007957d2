package dev.barid.platform;

/** A value that {@link Vault} encrypted. Stores take this type, so plain text cannot be written by mistake. */
public final class Sealed {
    private final byte[] bytes;

    public Sealed(byte[] bytes) {
        this.bytes = bytes;
    }

    public byte[] bytes() {
        return bytes;
    }
}
