package dev.barid.provider.spi;

import dev.barid.catalog.TrafficClass;
import java.util.concurrent.CompletableFuture;

/** Sends HTTP requests to one base URL, within the account's timeout. It never repeats a request or follows a redirect. */
public interface HttpTransport extends AutoCloseable {
    /**
     * Connects, asks the gate and sends the request, without blocking. The future completes on an event loop, with a
     * reply of any status. If no reply came, it fails with a {@link CallFailedException}, whose outcome says whether the
     * request may have been sent.
     *
     * @param trafficClass a call never waits for a connection behind the calls of another class
     */
    CompletableFuture<HttpReply> send(HttpCall call, TrafficClass trafficClass, CallGate gate);

    /** {@link #send} for code that may block. */
    default HttpReply call(HttpCall call, CallGate gate) throws CallFailedException {
        return CallFailedException.await(send(call, TrafficClass.NORMAL, gate));
    }

    @Override
    void close();
}
