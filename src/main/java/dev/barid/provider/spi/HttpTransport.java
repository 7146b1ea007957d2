package dev.barid.provider.spi;

/** Sends HTTP requests to one base URL, within the account's timeout. It never repeats a request or follows a redirect. */
public interface HttpTransport extends AutoCloseable {
    /**
     * Connects, waits for the gate and sends the request. A reply of any status is returned.
     *
     * @throws CallFailedException if no reply came. Its outcome says whether the request may have been sent
     */
    HttpReply call(HttpCall call, CallGate gate) throws CallFailedException;

    @Override
    void close();
}
