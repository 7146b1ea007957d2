package dev.barid.provider.spi;

/**
 * The hub's last check before a request is sent. An adapter asks once it has its connection, as connecting can take
 * longer than a rate-limit permit lasts.
 */
public interface CallGate {
    CallOutcome.Failed WITHHELD = Failure.WITHHELD.outcome("withheld");

    /** Waits until the request may be sent. On false, the adapter sends nothing and returns {@link #WITHHELD}. */
    boolean awaitPermit();
}
