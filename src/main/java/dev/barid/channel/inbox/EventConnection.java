package dev.barid.channel.inbox;

/** The connection of one stream. No method waits for the client. */
public interface EventConnection {
    /** Whether the client has read what was written before. */
    boolean isReady();

    /** Call this only when {@link #isReady}. */
    void write(String text);

    boolean isClosed();

    void close();
}
