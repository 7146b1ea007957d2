package dev.barid.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.channel.inbox.EventConnection;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.catalina.Context;
import org.apache.catalina.Globals;
import org.apache.catalina.WebResourceRoot;
import org.springframework.http.MediaType;

/**
 * An event stream on the servlet's non-blocking output. Spring's {@code SseEmitter} blocks on a client that does not
 * read, and so would need a thread for each.
 */
public final class ServletEventConnection implements EventConnection, WriteListener, AsyncListener {
    private final AsyncContext async;
    private final ServletOutputStream out;
    private final Runnable disconnect;
    private final Context context;
    private volatile boolean closed;
    private boolean started;
    private boolean unflushed;

    private ServletEventConnection(AsyncContext async, Runnable disconnect, Context context) throws IOException {
        this.context = context;
        this.disconnect = disconnect;
        this.async = async;
        this.out = async.getResponse().getOutputStream();
    }

    public static EventConnection open(HttpServletRequest request, HttpServletResponse response) {
        response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
        response.setHeader("Cache-Control", "no-store");
        // Without this, nginx holds events back until its buffer is full.
        response.setHeader("X-Accel-Buffering", "no");
        AsyncContext async = request.startAsync();
        async.setTimeout(0);
        try {
            var resources = (WebResourceRoot) request.getServletContext().getAttribute(Globals.RESOURCES_ATTR);
            var connection = new ServletEventConnection(async, DisconnectValve.of(request), resources.getContext());
            async.addListener(connection);
            // When a write fails on one of our threads, Tomcat may close the connection and never complete the request.
            // Its shutdown would then wait out the whole timeout, so an open stream is left out of its count.
            connection.context.decrementInProgressAsyncCount();
            connection.out.setWriteListener(connection);
            return connection;
        } catch (IOException e) {
            async.complete();
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean isReady() {
        return attempt(() -> started && flush() && out.isReady());
    }

    @Override
    public void write(String text) {
        attempt(() -> {
            out.write(text.getBytes(UTF_8));
            unflushed = true;
            return flush();
        });
    }

    /** The first call sends the headers. */
    @Override
    public void onWritePossible() {
        attempt(() -> {
            unflushed |= !started;
            started = true;
            return flush();
        });
    }

    private boolean flush() throws IOException {
        if (unflushed && out.isReady()) {
            unflushed = false;
            out.flush();
        }
        return !unflushed;
    }

    private interface Step {
        boolean run() throws IOException;
    }

    private boolean attempt(Step step) {
        try {
            synchronized (this) {
                return !closed && step.run();
            }
        } catch (IOException | IllegalStateException clientHasGone) {
            complete();
            return false;
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        boolean isDrained = attempt(() -> {
            closed = true;
            if (started && !out.isReady()) {
                // Tomcat then reports an error, which completes the reply.
                disconnect.run();
                return false;
            }
            return true;
        });
        if (isDrained) {
            complete();
        }
    }

    /** Must run outside this object's lock, as Tomcat calls {@link #onComplete} under its own. */
    private void complete() {
        stopWriting();
        try {
            async.complete();
        } catch (IllegalStateException alreadyComplete) {
            // Tomcat saw the connection break first.
        }
    }

    /** Waits for a write that is under way: Tomcat reuses a complete reply's buffers for another request. */
    private synchronized void stopWriting() {
        closed = true;
    }

    @Override
    public void onComplete(AsyncEvent event) {
        // Tomcat counts the request off next.
        context.incrementInProgressAsyncCount();
        stopWriting();
    }

    @Override
    public void onError(Throwable failure) {
        complete();
    }

    @Override
    public void onError(AsyncEvent event) {
        complete();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        complete();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
