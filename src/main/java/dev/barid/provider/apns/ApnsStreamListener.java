package dev.barid.provider.apns;

import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpConnection;
import org.apache.hc.core5.http2.H2Error;
import org.apache.hc.core5.http2.frame.FrameType;
import org.apache.hc.core5.http2.frame.RawFrame;
import org.apache.hc.core5.http2.impl.nio.H2StreamListener;

/** Watches for the two frames by which a server says that it did not process a request (RFC 9113, 8.7). */
final class ApnsStreamListener implements H2StreamListener {
    private final Set<ApnsExchange> inFlight = ConcurrentHashMap.newKeySet();
    private final Clock clock;
    private volatile Instant lastFrameAt;
    private volatile int newest;
    private volatile boolean goingAway;

    ApnsStreamListener(Clock clock) {
        this.clock = clock;
        this.lastFrameAt = clock.instant();
    }

    void add(ApnsExchange exchange) {
        inFlight.add(exchange);
        if (goingAway) {
            exchange.notProcessed();
        }
    }

    void remove(ApnsExchange exchange) {
        inFlight.remove(exchange);
    }

    /** The stream whose headers were written last. */
    int newest() {
        return newest;
    }

    boolean isGoingAway() {
        return goingAway;
    }

    boolean isSilentFor(Duration span) {
        return lastFrameAt.plus(span).isBefore(clock.instant());
    }

    @Override
    public void onHeaderOutput(HttpConnection connection, int stream, List<? extends Header> headers) {
        newest = stream;
    }

    @Override
    public void onFrameInput(HttpConnection connection, int stream, RawFrame frame) {
        lastFrameAt = clock.instant();
        ByteBuffer payload = frame.getPayload();
        if (payload == null || payload.remaining() < Integer.BYTES) {
            return;
        }
        int firstWord = payload.getInt(payload.position());
        if (frame.isType(FrameType.GOAWAY)) {
            goingAway = true;
            int lastProcessed = firstWord & Integer.MAX_VALUE;
            inFlight.stream()
                    .filter(exchange -> !exchange.wasSentOnStreamUpTo(lastProcessed))
                    .forEach(ApnsExchange::notProcessed);
        } else if (frame.isType(FrameType.RST_STREAM) && firstWord == H2Error.REFUSED_STREAM.getCode()) {
            inFlight.stream()
                    .filter(exchange -> exchange.wasSentOnStream(stream))
                    .forEach(ApnsExchange::notProcessed);
        }
    }

    @Override
    public void onHeaderInput(HttpConnection connection, int stream, List<? extends Header> headers) {}

    @Override
    public void onFrameOutput(HttpConnection connection, int stream, RawFrame frame) {}

    @Override
    public void onInputFlowControl(HttpConnection connection, int stream, int delta, int size) {}

    @Override
    public void onOutputFlowControl(HttpConnection connection, int stream, int delta, int size) {}
}
