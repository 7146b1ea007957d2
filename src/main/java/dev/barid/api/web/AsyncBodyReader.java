package dev.barid.api.web;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.util.Arrays;

/** Reads a body as its bytes come, and holds no thread while it waits. Tomcat never calls one reader concurrently. */
final class AsyncBodyReader implements ReadListener, AsyncListener {
    private static final int CHUNK_BYTES = 8 << 10;

    interface Sink {
        /** Returns whether to go on reading. */
        boolean onChunk(byte[] chunk);

        /** Called at the body's end, when {@link #onChunk} returns false, or when the request times out. */
        void onEnd();

        /** The request is over, perhaps without an {@link #onEnd}. */
        default void onClose() {}
    }

    private final AsyncContext async;
    private final ServletInputStream in;
    private final Sink sink;
    private boolean ended;

    private AsyncBodyReader(AsyncContext async, Sink sink) throws IOException {
        this.async = async;
        this.in = async.getRequest().getInputStream();
        this.sink = sink;
    }

    static void start(AsyncContext async, Sink sink) throws IOException {
        var reader = new AsyncBodyReader(async, sink);
        async.addListener(reader);
        reader.in.setReadListener(reader);
    }

    @Override
    public void onDataAvailable() throws IOException {
        byte[] buffer = new byte[CHUNK_BYTES];
        while (!ended && !in.isFinished() && in.isReady()) {
            int count = in.read(buffer);
            if (count > 0 && !sink.onChunk(Arrays.copyOf(buffer, count))) {
                end();
            }
        }
    }

    @Override
    public void onAllDataRead() {
        end();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        end();
    }

    private void end() {
        if (!ended) {
            ended = true;
            sink.onEnd();
        }
    }

    /** The client has gone, or has sent what is not HTTP. */
    @Override
    public void onError(Throwable failure) {
        if (!ended) {
            ended = true;
            async.complete();
        }
    }

    @Override
    public void onError(AsyncEvent event) {
        onError(event.getThrowable());
    }

    @Override
    public void onComplete(AsyncEvent event) {
        sink.onClose();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        sink.onClose();
    }
}
