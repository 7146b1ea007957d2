package dev.barid.provider.spi;

import java.util.function.Function;

/** Sends HTTP requests to one base URL, within the account's timeout. It never repeats a request or follows a redirect. */
public interface HttpTransport extends AutoCloseable {
    /**
     * Connects, waits for the gate and sends the request. A reply of any status is returned.
     *
     * @throws CallFailedException if no reply came. Its outcome says whether the request may have been sent
     */
    HttpReply call(HttpCall call, CallGate gate) throws CallFailedException;

    /** Like {@link #call}, but returns an outcome however the request ends. */
    default CallOutcome send(HttpCall call, CallGate gate, Function<HttpReply, CallOutcome> outcomeOfReply) {
        try {
            return outcomeOfReply.apply(call(call, gate));
        } catch (CallFailedException e) {
            return e.outcome();
        }
    }

    @Override
    void close();
}
