package dev.barid.infra.memory;

/** Estimates how much heap some data takes while it is worked on, which is many times its length. */
public final class HeapEstimate {
    /** An open connection with a request under way: nearly all of it is Tomcat's buffers. */
    public static final int CONNECTION = 100_000;

    /** The body, the parser's buffer, the strings, and the copies that are hashed, encrypted and sent on. */
    private static final int COPIES_OF_A_BODY = 8;

    /** A node of the JSON tree, its entry in a map, and the parameter that is made of it. */
    private static final int VALUE = 200;

    /** Holds for the densest JSON, such as a list of objects whose keys and values have one letter. */
    private static final int PARSED_PER_STORED_BYTE = 16;

    private HeapEstimate() {}

    /** Of a JSON, XML or form body. */
    static long ofBody(int length, int values) {
        return (long) COPIES_OF_A_BODY * length + (long) VALUE * values;
    }

    /** No fewer than a parser would find. A mark that can begin a value counts as one, even within a text. */
    static int valuesIn(byte[] body) {
        int values = 0;
        for (byte mark : body) {
            if (mark == ',' || mark == '{' || mark == '[' || mark == '&' || mark == '<') {
                values++;
            }
        }
        return values;
    }

    /** Of a body that cannot be looked at yet, in which every second byte may begin a value. */
    static long ofUnreadBody(int length) {
        return ofBody(length, length / 2);
    }

    /** Of encrypted JSON, once it is opened. */
    public static long ofStored(long length) {
        return PARSED_PER_STORED_BYTE * length;
    }
}
