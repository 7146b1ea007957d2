package dev.barid.account.http;

import static dev.barid.account.http.EventLoops.VERTX;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.HttpReply;
import io.vertx.core.Context;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpClientResponse;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One account's HTTP/1.1 connections on one event loop. The account's {@code in_flight} bounds
 * their number. Vert.x's own pool would scan them all for each call, and queue all classes together.
 */
final class Http1Connections implements Connections {
    /** Handshakes run on the loop, so a campaign's first thousand calls must not all begin one at once. */
    private static final int MAX_OPENING_PER_CLASS = 64;

    /** After this long, the server may have closed an idle connection without notice. */
    private static final long CHECK_AFTER_NANOS = Duration.ofMillis(200).toNanos();

    private static final long EVICT_EVERY_MILLIS = 10_000;

    private final class Connection implements Lease {
        private final HttpClientConnection http;
        private boolean open = true;
        private long idleSince;
        private long keepAliveNanos;

        private Connection(HttpClientConnection http) {
            this.http = http;
        }

        private boolean hasExpired() {
            return System.nanoTime() - idleSince > keepAliveNanos;
        }

        @Override
        public HttpClientConnection http() {
            return http;
        }

        @Override
        public void answered(HttpClientResponse response, HttpReply reply) {
            keepFor(KeepAlive.after(response));
        }

        private void keepFor(Duration keepAlive) {
            idleSince = System.nanoTime();
            keepAliveNanos = keepAlive.toNanos();
            unused();
        }

        @Override
        public void unused() {
            if (closed || keepAliveNanos == 0 || !open) {
                discard(this);
                return;
            }
            idle.push(this);
            if (waitingCalls > 0) {
                // A reply may end with its connection, which the loop has yet to report.
                loop.runOnContext(later -> serveWaiting());
            }
        }

        @Override
        public void broken() {
            discard(this);
        }
    }

    private static final class Waiting {
        final Deque<Exchange> calls = new ArrayDeque<>();
        int opening;
    }

    private final Context loop;
    private final Connector connector;
    private final Set<Connection> all = new HashSet<>();

    /** The last used comes first, so that spare connections expire. */
    private final Deque<Connection> idle = new ArrayDeque<>();

    /** The most urgent class comes first. */
    private final Map<TrafficClass, Waiting> waiting = new EnumMap<>(TrafficClass.class);

    private int waitingCalls;
    private boolean closed;

    Http1Connections(Context loop, Connector connector) {
        this.loop = loop;
        this.connector = connector;
    }

    @Override
    public Context loop() {
        return loop;
    }

    @Override
    public void acquire(Exchange call) {
        if (waitingCalls == 0 && hasIdle()) {
            lend(idle.pop(), call);
            return;
        }
        Waiting queue = waiting.computeIfAbsent(call.trafficClass(), trafficClass -> new Waiting());
        queue.calls.add(call);
        waitingCalls++;
        call.startTimer(() -> {
            queue.calls.remove(call);
            waitingCalls--;
            call.fail(Exchange.NO_CONNECTION);
        });
        serveWaiting();
    }

    private boolean hasIdle() {
        while (!idle.isEmpty() && idle.getFirst().hasExpired()) {
            discard(idle.pop());
        }
        return !idle.isEmpty();
    }

    private void lend(Connection connection, Exchange call) {
        call.stopTimer();
        if (System.nanoTime() - connection.idleSince < CHECK_AFTER_NANOS) {
            call.connected(connection);
        } else {
            // A request written to a closed connection would end as unknown. The loop reads its sockets before a timer.
            VERTX.setTimer(1, timer -> {
                if (connection.open) {
                    call.connected(connection);
                } else {
                    acquire(call);
                }
            });
        }
    }

    private void serveWaiting() {
        for (Waiting queue : waiting.values()) {
            while (!queue.calls.isEmpty() && hasIdle()) {
                lend(idle.pop(), next(queue));
            }
            while (closed && !queue.calls.isEmpty()) {
                next(queue).fail(Exchange.NO_CONNECTION);
            }
            while (queue.opening < Math.min(queue.calls.size(), MAX_OPENING_PER_CLASS)) {
                open(queue);
            }
        }
    }

    private Exchange next(Waiting queue) {
        waitingCalls--;
        return queue.calls.remove();
    }

    private void open(Waiting queue) {
        queue.opening++;
        // A connection can fail at once, and must not then re-enter the loop that is opening it.
        connector
                .connect(loop)
                .onComplete(result -> loop.runOnContext(later -> {
                    queue.opening--;
                    if (result.failed() && queue.calls.size() > queue.opening) {
                        next(queue).fail(Exchange.NO_CONNECTION);
                    }
                    serveWaiting();
                }))
                .onSuccess(this::add);
    }

    private void add(HttpClientConnection http) {
        var connection = new Connection(http);
        long evictor = VERTX.setPeriodic(EVICT_EVERY_MILLIS, timer -> {
            if (connection.hasExpired() && idle.removeLastOccurrence(connection)) {
                discard(connection);
            }
        });
        http.exceptionHandler(failure -> discard(connection)).closeHandler(ended -> {
            VERTX.cancelTimer(evictor);
            forget(connection);
        });
        all.add(connection);
        connection.keepFor(KeepAlive.LONGEST);
    }

    private void discard(Connection connection) {
        if (connection.open) {
            forget(connection);
            connection.http.close();
        }
    }

    private void forget(Connection connection) {
        connection.open = false;
        all.remove(connection);
        idle.removeLastOccurrence(connection);
    }

    @Override
    public void close() {
        closed = true;
        List.copyOf(all).forEach(this::discard);
        serveWaiting();
    }
}
