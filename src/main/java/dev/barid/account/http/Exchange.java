package dev.barid.account.http;

import static dev.barid.account.http.EventLoops.VERTX;

import dev.barid.account.http.ConnectionPool.Connection;
import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call on an event loop: it gets a connection, asks the gate, writes the request and reads the reply. */
final class Exchange {
    static final CallOutcome.Failed NO_CONNECTION = Failure.UNAVAILABLE.outcome("no_connection");

    private static final CallOutcome.Failed NO_ANSWER = Failure.NO_ANSWER.outcome("no_answer");
    private static final CallOutcome.Failed UNFIT = Failure.UNAVAILABLE.outcome("unfit_request");

    /** No provider's real reply is this long. A longer one is cut off. */
    private static final int MAX_REPLY_BYTES = 4 << 20;

    /** @param timeout applies once to connecting, and once to the request and its whole reply */
    record Settings(URI baseUrl, Duration timeout, Clock clock) {}

    final CompletableFuture<HttpReply> reply = new CompletableFuture<>();

    private final Settings settings;
    private final ConnectionPool pool;
    private final HttpCall call;
    private final TrafficClass trafficClass;
    private final CallGate gate;
    private long timer = -1;
    private @Nullable Buffer body;

    Exchange(Settings settings, ConnectionPool pool, HttpCall call, TrafficClass trafficClass, CallGate gate) {
        this.settings = settings;
        this.pool = pool;
        this.call = call;
        this.trafficClass = trafficClass;
        this.gate = gate;
    }

    TrafficClass trafficClass() {
        return trafficClass;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each ending completes the reply.
    void connected(Connection connection) {
        CompletableFuture<Boolean> permit = askGate();
        if (permit.isDone()) {
            gateAnswered(connection, permit);
        } else {
            permit.whenComplete(
                    (permitted, failure) -> pool.loop().runOnContext(later -> gateAnswered(connection, permit)));
        }
    }

    private CompletableFuture<Boolean> askGate() {
        try {
            return gate.permit();
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private void gateAnswered(Connection connection, CompletableFuture<Boolean> permit) {
        try {
            if (permit.join()) {
                startTimer(() -> abort(connection, NO_ANSWER));
                connection.http.request(options()).onComplete((request, closed) -> {
                    if (closed == null) {
                        write(connection, request);
                    } else {
                        abort(connection, NO_CONNECTION);
                    }
                });
            } else {
                pool.unused(connection);
                fail(CallGate.WITHHELD);
            }
        } catch (RuntimeException e) {
            stopTimer();
            pool.discard(connection);
            reply.completeExceptionally(e);
        }
    }

    private RequestOptions options() {
        String target = settings.baseUrl().getRawPath() + call.target();
        return new RequestOptions()
                .setMethod(HttpMethod.valueOf(call.method()))
                .setURI(target.startsWith("/") ? target : "/" + target);
    }

    private void write(Connection connection, HttpClientRequest request) {
        // The reply's future reports every failure. Without a handler, Vert.x would log it too.
        request.exceptionHandler(reported -> {});
        Future<Void> written;
        try {
            MultiMap headers =
                    request.headers().set(HttpHeaders.USER_AGENT, "Barid").set(HttpHeaders.ACCEPT, "application/json");
            call.headers().forEach(headers::set);
            written = call.body().isEmpty() && call.method().equals("GET") ? request.end() : request.end(call.body());
        } catch (IllegalArgumentException quotesTheHeader) {
            abort(connection, UNFIT);
            return;
        }
        if (written.failed()) {
            // The socket was closed already, and did not take the request.
            abort(connection, NO_CONNECTION);
            return;
        }
        request.response().onComplete((response, failure) -> {
            if (failure == null) {
                read(connection, response, written);
            } else {
                abort(connection, NO_ANSWER);
            }
        });
    }

    private void read(Connection connection, HttpClientResponse response, Future<Void> written) {
        response.exceptionHandler(failure -> abort(connection, NO_ANSWER))
                // A server may answer before it has read the whole request.
                .endHandler(end -> finish(connection, response, written.succeeded()))
                .handler(chunk -> {
                    body = body == null ? chunk : body.appendBuffer(chunk);
                    if (body.length() >= MAX_REPLY_BYTES) {
                        finish(connection, response, false);
                    }
                });
    }

    private void finish(Connection connection, HttpClientResponse response, boolean reusable) {
        if (reply.isDone()) {
            return;
        }
        stopTimer();
        String retryAfter = response.getHeader(HttpHeaders.RETRY_AFTER);
        MultiMap headers = response.headers();
        reply.complete(new HttpReply(
                response.statusCode(),
                body == null ? "" : body.toString(),
                retryAfter == null
                        ? Duration.ZERO
                        : RetryAfter.parse(retryAfter, settings.clock().instant()),
                name -> Optional.ofNullable(headers.get(name))));
        pool.release(connection, reusable ? KeepAlive.after(response) : Duration.ZERO);
    }

    private void abort(Connection connection, CallOutcome.Failed outcome) {
        if (!reply.isDone()) {
            fail(outcome);
            pool.discard(connection);
        }
    }

    void fail(CallOutcome.Failed outcome) {
        stopTimer();
        reply.completeExceptionally(new CallFailedException(outcome));
    }

    void startTimer(Runnable onTimeout) {
        timer = VERTX.setTimer(Math.max(1, settings.timeout().toMillis()), id -> onTimeout.run());
    }

    void stopTimer() {
        if (timer >= 0) {
            VERTX.cancelTimer(timer);
            timer = -1;
        }
    }
}
