package dev.barid.provider.spi;

/** What an adapter keeps for one HTTP/2 connection. Its methods run on an event loop, and must not block. */
public interface Http2Session {
    /** The {@code Authorization} header of the request that is about to be written. */
    String authorization();

    /** Sees each reply before its call does. On false, later calls get a new connection and a new session. */
    boolean continuesAfter(HttpReply reply);
}
