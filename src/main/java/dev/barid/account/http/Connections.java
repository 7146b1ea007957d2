package dev.barid.account.http;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpReply;
import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpClientResponse;

/** Some of an account's connections, which only their event loop may call. */
interface Connections {
    Context loop();

    /** Gives the call a lease, now or within its timeout, or else fails it. */
    void acquire(Exchange call);

    /** Calls that are still in flight fail. */
    void close();

    /** The right to send one request. It ends with one call of {@link #unused}, {@link #answered} or {@link #broken}. */
    interface Lease {
        HttpClientConnection http();

        /** Adds the headers that belong to the connection. */
        default void addHeaders(MultiMap headers) {}

        /** The outcome of a request that was written and got no reply. */
        default CallOutcome.Failed outcomeOf(long stream, Throwable failure) {
            return Exchange.NO_ANSWER;
        }

        void unused();

        void answered(HttpClientResponse response, HttpReply reply);

        void broken();

        /** Comes just before {@link #broken}, if the reason is that no whole reply came in time. */
        default void timedOut() {}
    }
}
