package dev.barid.provider.spi;

/**
 * The last check before a request leaves. An adapter asks once it has its connection, as connecting can take longer
 * than a permit lasts.
 */
public interface CallGate {
    CallOutcome.Failed WITHHELD = Failure.WITHHELD.outcome("withheld");

    /** Waits for the permit's time. On false the adapter sends nothing and answers {@link #WITHHELD}. */
    boolean awaitPermit();
}
