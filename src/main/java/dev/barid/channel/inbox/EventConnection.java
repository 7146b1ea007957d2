package dev.barid.channel.inbox;

/** The connection of one stream. No method waits for the client. */
public interface EventConnection {
    /** Whether the client has taken what was written before. */
    boolean isReady();

    /** Only when it is ready. */
    void write(String text);

    boolean isClosed();

    void close();
}
