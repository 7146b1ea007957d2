package dev.barid.platform.memory;

/** Estimates how much heap some data takes while it is worked on, which is many times its length. */
public final class Footprint {
    /** An open connection with a request under way: nearly all of it is Tomcat's buffers. */
    public static final int CONNECTION = 100_000;

    /** The body, the parser's buffer, the strings, and the copies that are hashed, encrypted and sent on. */
    private static final int COPIES_OF_A_BODY = 8;

    /** A node of the JSON tree, its entry in a map, and the parameter that is made of it. */
    private static final int VALUE = 200;

    /** Holds for the densest JSON, such as a list of objects whose keys and values have one letter. */
    private static final int OPENED_PER_STORED_BYTE = 16;

    private Footprint() {}

    /** Of a JSON, XML or form body. Any mark that can begin a value counts as one, even within a text. */
    public static long ofBody(byte[] body) {
        long values = 0;
        for (byte mark : body) {
            if (mark == ',' || mark == '{' || mark == '[' || mark == '&' || mark == '<') {
                values++;
            }
        }
        return (long) COPIES_OF_A_BODY * body.length + VALUE * values;
    }

    /** Of a body that cannot be looked at yet, in which every second byte may begin a value. */
    public static long ofUnreadBody(long length) {
        return (COPIES_OF_A_BODY + VALUE / 2) * length;
    }

    /** Of encrypted JSON, once it is opened. */
    public static long ofStored(long length) {
        return OPENED_PER_STORED_BYTE * length;
    }
}
