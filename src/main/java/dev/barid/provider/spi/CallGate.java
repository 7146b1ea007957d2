package dev.barid.provider.spi;

import java.util.concurrent.CompletableFuture;

/**
 * The hub's last check before a request is sent. An adapter asks once it has its connection, so that slow handshakes
 * cannot bunch calls, and so that the hub knows whether a request that failed had left.
 */
public interface CallGate {
    CallOutcome.Failed WITHHELD = Failure.WITHHELD.outcome("withheld");

    /** For a call that no limit applies to. */
    CallGate OPEN = () -> CompletableFuture.completedFuture(true);

    /**
     * Completes, on any thread, when the request may be sent. On false, the adapter sends nothing and returns {@link
     * #WITHHELD}. It is asked at most once, perhaps on an event loop, so it must not block.
     */
    CompletableFuture<Boolean> permit();

    /** {@link #permit} for code that may block. */
    default boolean awaitPermit() {
        return permit().join();
    }
}
