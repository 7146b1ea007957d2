package dev.barid.infra.memory;

/** Estimates how much heap some data takes while it is worked on, which is many times its length. */
public final class HeapEstimate {
    /** An open connection with a request under way: nearly all of it is Tomcat's buffers. */
    public static final int CONNECTION = 100_000;

    /** The copies are the body, the parser's buffer, the strings, and what is hashed, encrypted and sent on. */
    private static final int COPIES_OF_A_BODY = 8;

    /** Bytes for a node of the JSON tree, its map entry, and the parameter that is made from it. */
    private static final int VALUE = 200;

    /** Enough for the densest JSON, such as a list of objects with one-letter keys and values. */
    private static final int PARSED_PER_STORED_BYTE = 16;

    private HeapEstimate() {}

    /** Estimates a JSON, XML or form body. */
    static long ofBody(int length, int values) {
        return (long) COPIES_OF_A_BODY * length + (long) VALUE * values;
    }

    /** Returns an upper bound: each character that can begin a value counts as one, even inside a string. */
    static int valuesIn(byte[] body) {
        int values = 0;
        for (byte character : body) {
            if (character == ',' || character == '{' || character == '[' || character == '&' || character == '<') {
                values++;
            }
        }
        return values;
    }

    /** Estimates stored JSON once it is decrypted and parsed. */
    public static long ofStored(long length) {
        return PARSED_PER_STORED_BYTE * length;
    }
}
