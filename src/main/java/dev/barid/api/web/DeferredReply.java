package dev.barid.api.web;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.apache.commons.io.function.Uncheck;

/** A reply that waits for a commit, and holds no thread meanwhile. What its request has reserved is held until it is ready. */
public final class DeferredReply {
    private static final String STATUS = DeferredReply.class.getName() + ".status";

    private DeferredReply() {}

    /** @param reply must complete, and without an exception */
    @SuppressWarnings("FutureReturnValueIgnored") // Writing fails only if Tomcat has ended the request already.
    public static void send(CompletableFuture<Reply> reply, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (reply.isDone()) {
            reply.join().writeTo(response);
            return;
        }
        AsyncContext async = request.startAsync();
        async.setTimeout(0);
        var status = new CompletableFuture<Integer>();
        request.setAttribute(STATUS, status);
        reply.thenAccept(ready -> {
            // First, or the client's next request could find this one's place still taken.
            status.complete(ready.status());
            try {
                // So short a reply only fills Tomcat's buffer, and a slow client cannot block this thread.
                Uncheck.run(() -> ready.writeTo(response));
            } finally {
                async.complete();
            }
        });
    }

    /** For a filter whose chain has returned. Runs the action with the reply's status, at once unless the reply was deferred. */
    @SuppressWarnings("FutureReturnValueIgnored") // No action throws.
    static void whenReady(HttpServletRequest request, HttpServletResponse response, IntConsumer action) {
        if (request.getAttribute(STATUS) instanceof CompletableFuture<?> status) {
            status.thenAccept(ready -> action.accept((Integer) ready));
        } else {
            action.accept(response.getStatus());
        }
    }
}
