package dev.barid.inbox;

/** The connection of one stream. No method waits for the client. */
public interface Outlet {
    /** Whether the client has taken what was written before. */
    boolean isReady();

    /** Only when it is ready. */
    void write(String text);

    boolean isClosed();

    void close();
}
