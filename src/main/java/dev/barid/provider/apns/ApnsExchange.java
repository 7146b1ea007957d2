package dev.barid.provider.apns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.support.ReusedToken;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.Message;
import org.apache.hc.core5.http.nio.AsyncClientExchangeHandler;
import org.apache.hc.core5.http.nio.RequestChannel;
import org.apache.hc.core5.http.nio.entity.BasicAsyncEntityConsumer;
import org.apache.hc.core5.http.nio.entity.BasicAsyncEntityProducer;
import org.apache.hc.core5.http.nio.support.BasicClientExchangeHandler;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.apache.hc.core5.http.nio.support.BasicResponseConsumer;
import org.apache.hc.core5.http.protocol.HttpContext;

/** One request and its reply. A request may wait for a free stream, so this tracks whether it has been sent. */
final class ApnsExchange implements FutureCallback<Message<HttpResponse, byte[]>> {
    private static final CallOutcome.Failed NOT_PROCESSED = Failure.UNAVAILABLE.outcome("not_processed");
    private static final CallOutcome.Failed NO_ANSWER = Failure.NO_ANSWER.outcome("no_answer");

    private enum State {
        WAITING,
        SENT,
        CANCELLED
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.WAITING);
    private final CompletableFuture<ApnsReply> reply = new CompletableFuture<>();
    private final ApnsRequest request;
    private final ReusedToken token;
    private final ApnsStreamListener streams;
    private volatile int stream;
    private volatile boolean refusedByServer;

    ApnsExchange(ApnsRequest request, ReusedToken token, ApnsStreamListener streams) {
        this.request = request;
        this.token = token;
        this.streams = streams;
    }

    AsyncClientExchangeHandler handler() {
        var body = new BasicAsyncEntityProducer(request.body().getBytes(UTF_8), ContentType.APPLICATION_JSON);
        var producer = new BasicRequestProducer(request.head(), body) {
            @Override
            public void sendRequest(RequestChannel channel, HttpContext context) throws HttpException, IOException {
                if (!state.compareAndSet(State.WAITING, State.SENT)) {
                    // The library cannot dequeue a request. This ends the connection, which is already retired.
                    throw new IOException("cancelled");
                }
                // The header is set last, so that no request with the old token follows one with the new.
                request.head().setHeader("authorization", token.current());
                super.sendRequest(channel, context);
                stream = streams.newest();
            }
        };
        return new BasicClientExchangeHandler<>(
                producer, new BasicResponseConsumer<>(new BasicAsyncEntityConsumer()), this);
    }

    ApnsReply await(Duration timeout) throws CallFailedException {
        try {
            return reply.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw giveUp();
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            throw giveUp();
        }
    }

    private CallFailedException giveUp() {
        boolean neverSent = state.compareAndSet(State.WAITING, State.CANCELLED);
        return new CallFailedException(neverSent || refusedByServer ? NOT_PROCESSED : NO_ANSWER);
    }

    boolean wasSentOnStream(int id) {
        return stream == id;
    }

    boolean wasSentOnStreamUpTo(int id) {
        return state.get() == State.SENT && stream <= id;
    }

    void notProcessed() {
        refusedByServer = true;
        cancelled();
    }

    @Override
    public void completed(Message<HttpResponse, byte[]> response) {
        reply.complete(ApnsReply.of(response.getHead(), response.getBody()));
    }

    @Override
    public void failed(Exception cause) {
        reply.completeExceptionally(cause);
    }

    @Override
    public void cancelled() {
        reply.cancel(false);
    }
}
