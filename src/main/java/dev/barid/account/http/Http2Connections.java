package dev.barid.account.http;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Http2Session;
import dev.barid.provider.spi.HttpReply;
import dev.barid.queue.Lease;
import io.netty.handler.codec.http2.Http2Error;
import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.StreamResetException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The one HTTP/2 connection that a traffic class's calls share, and those before it that still have calls. */
final class Http2Connections implements Connections {
    private static final CallOutcome.Failed NOT_PROCESSED = Failure.UNAVAILABLE.outcome("not_processed");
    private static final CallOutcome.Failed TLS_FAILED = Failure.UNAVAILABLE.outcome("tls_failed");

    /** A router may forget a quiet connection, and a request written to that would end as unknown. */
    private static final Duration PING_AFTER = Duration.ofSeconds(30);

    private final Deque<Exchange> waiting = new ArrayDeque<>();
    private final Set<Connection> all = new HashSet<>();
    private final Context loop;
    private final Connector connector;
    private final Exchange.Settings settings;
    private final Supplier<Http2Session> sessions;
    private @Nullable Connection current;

    /** Whether calls must wait for a new connection, or for the answer to a ping. */
    private boolean preparing;

    private boolean closed;

    Http2Connections(Context loop, Connector connector, Exchange.Settings settings, Supplier<Http2Session> sessions) {
        this.loop = loop;
        this.connector = connector;
        this.settings = settings;
        this.sessions = sessions;
    }

    @Override
    public Context loop() {
        return loop;
    }

    @Override
    public void acquire(Exchange call) {
        waiting.add(call);
        serveWaiting();
        if (call == waiting.peekLast()) {
            call.startTimer(() -> {
                waiting.remove(call);
                call.fail(current == null ? Exchange.NO_CONNECTION : NOT_PROCESSED);
            });
        }
    }

    private void serveWaiting() {
        if (closed) {
            failWaiting(Exchange.NO_CONNECTION);
        }
        while (!waiting.isEmpty() && !preparing) {
            if (current == null) {
                open();
            } else if (current.heardAt
                    .plus(PING_AFTER)
                    .isBefore(settings.clock().instant())) {
                ping(current);
            } else if (current.leases < current.http.maxActiveStreams()) {
                current.leases++;
                waiting.remove().connected(current);
            } else {
                return;
            }
        }
    }

    /** Vert.x frees a stream only after it has reported the stream's end. */
    private void serveLater() {
        if (!waiting.isEmpty()) {
            loop.runOnContext(later -> serveWaiting());
        }
    }

    private void failWaiting(CallOutcome.Failed outcome) {
        while (!waiting.isEmpty()) {
            waiting.remove().fail(outcome);
        }
    }

    private void open() {
        preparing = true;
        connector.connect(loop).onComplete((http, failure) -> {
            preparing = false;
            if (failure != null) {
                failWaiting(failure instanceof SSLException ? TLS_FAILED : Exchange.NO_CONNECTION);
            } else if (closed) {
                http.close();
            } else {
                current = new Connection(http);
                serveLater();
            }
        });
    }

    private void ping(Connection connection) {
        preparing = true;
        connection
                .http
                .ping(Buffer.buffer(new byte[8]))
                .timeout(1, TimeUnit.SECONDS)
                .onComplete(answer -> {
                    preparing = false;
                    connection.heardAt = settings.clock().instant();
                    if (answer.failed()) {
                        connection.retire();
                    }
                    serveLater();
                });
    }

    @Override
    public void close() {
        closed = true;
        serveWaiting();
        List.copyOf(all).forEach(connection -> connection.http.close());
    }

    private final class Connection implements Lease {
        private final HttpClientConnection http;
        private final Http2Session session = sessions.get();
        private Instant heardAt = settings.clock().instant();
        private long lastProcessedStream = Long.MAX_VALUE;
        private int leases;

        Connection(HttpClientConnection http) {
            this.http = http;
            all.add(this);
            http.remoteSettingsHandler(moreStreams -> serveLater())
                    .exceptionHandler(failure -> retire())
                    .closeHandler(ended -> retire())
                    .goAwayHandler(goAway -> {
                        lastProcessedStream = goAway.getLastStreamId();
                        retire();
                    });
        }

        @Override
        public HttpClientConnection http() {
            return http;
        }

        @Override
        public void addHeaders(MultiMap headers) {
            headers.set(HttpHeaders.AUTHORIZATION, session.authorization());
        }

        /** A server has two ways to say that it did not process a request (RFC 9113, 8.7). */
        @Override
        public CallOutcome.Failed outcomeOf(long stream, Throwable failure) {
            boolean refused = failure instanceof StreamResetException reset
                    && reset.getCode() == Http2Error.REFUSED_STREAM.code();
            return refused || stream > lastProcessedStream ? NOT_PROCESSED : Exchange.NO_ANSWER;
        }

        @Override
        public void unused() {
            leases--;
            closeIfDone();
        }

        @Override
        public void answered(HttpClientResponse response, HttpReply reply) {
            heardAt = settings.clock().instant();
            if (!session.continuesAfter(reply)) {
                retire();
            }
            unused();
        }

        @Override
        public void timedOut() {
            if (current == this) {
                // They have waited behind this call, and too little of their time may be left to connect again.
                failWaiting(NOT_PROCESSED);
            }
        }

        @Override
        public void broken() {
            retire();
            unused();
        }

        /** The connection gets no new calls, and those under way may finish. */
        private void retire() {
            if (current == this) {
                current = null;
            }
            closeIfDone();
        }

        private void closeIfDone() {
            if (current != this && leases == 0 && all.remove(this)) {
                loop.runOnContext(later -> http.close());
            }
            serveLater();
        }
    }
}
