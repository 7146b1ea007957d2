package dev.barid.api.web;

import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.HeapEstimate;
import dev.barid.infra.memory.HeapShare;
import dev.barid.infra.memory.MemoryBudget;
import dev.barid.infra.memory.RequestMemory;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.catalina.Globals;
import org.apache.catalina.WebResourceRoot;
import org.apache.coyote.AbstractProtocol;
import org.apache.tomcat.util.descriptor.web.FilterMap;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.http.HttpHeaders;

/**
 * Holds a request back, on both ports, until its body has arrived and there is memory to parse it. So a slow sender
 * holds no thread. An upload goes on after its first bytes, and the rest is streamed.
 */
final class BodyFilter extends HttpFilter {
    private static final String PENDING_BODY = BodyFilter.class.getName() + ".pending";
    private static final int UPLOAD_PREFIX_BYTES = 256 << 10;

    /** Tomcat reads no more than this with the headers, so a longer body cannot have arrived yet. */
    private static final int MAX_ARRIVED_BYTES = 16 << 10;

    /** How long an unwanted body is read and discarded. Closing at once would reset the connection, and lose the reply. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final PendingBodies pending;
    private final Function<HttpServletRequest, RequestMemory> memory;
    private final Predicate<HttpServletRequest> isUpload;
    private final Clock clock;

    BodyFilter(
            PendingBodies pending,
            Function<HttpServletRequest, RequestMemory> memory,
            Predicate<HttpServletRequest> isUpload,
            Clock clock) {
        this.pending = pending;
        this.memory = memory;
        this.isUpload = isUpload;
        this.clock = clock;
    }

    FilterRegistrationBean<BodyFilter> registration() {
        var registration = new FilterRegistrationBean<>(this);
        registration.setOrder(FilterOrder.BODY);
        return registration;
    }

    /** A request that has waited for its body comes back as an async dispatch, and must still pass every filter. */
    @Override
    public void init() {
        var resources = (WebResourceRoot) getServletContext().getAttribute(Globals.RESOURCES_ATTR);
        for (FilterMap filter : resources.getContext().findFilterMaps()) {
            if ((filter.getDispatcherMapping() & FilterMap.REQUEST) != 0) {
                filter.setDispatcher(DispatcherType.REQUEST.name());
                filter.setDispatcher(DispatcherType.ASYNC.name());
            }
        }
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        long length = request.getContentLengthLong();
        try {
            if (request.getAttribute(PENDING_BODY) instanceof PendingBodies.Body body) {
                request.removeAttribute(PENDING_BODY);
                admit(request, body.take(), response, chain);
            } else if (request.getDispatcherType() == DispatcherType.ASYNC
                    || (length <= 0 && request.getHeader(HttpHeaders.TRANSFER_ENCODING) == null)) {
                chain.doFilter(request, response);
                return;
            } else if (length > JsonBody.MAX_BYTES && !isUpload.test(request)) {
                throw JsonBody.tooLarge();
            } else {
                byte[] arrived = readArrived(request, length);
                if (arrived.length == length) {
                    admit(request, arrived, response, chain);
                } else {
                    await(request, arrived);
                }
            }
        } catch (Problem problem) {
            ProblemReplies.replyTo(problem).writeTo(response);
        }
        if (!request.isAsyncStarted() && !request.getInputStream().isFinished()) {
            closeUnread(request, response);
        }
    }

    /** Reads what came with the headers, and never waits. Tomcat's {@code available} says only whether there is any. */
    private static byte[] readArrived(HttpServletRequest request, long length) throws IOException {
        byte[] body = new byte[length > 0 && length <= MAX_ARRIVED_BYTES ? (int) length : 0];
        ServletInputStream in = request.getInputStream();
        int filled = 0;
        while (filled < body.length && in.available() > 0) {
            filled += in.read(body, filled, body.length - filled);
        }
        return filled == body.length ? body : Arrays.copyOf(body, filled);
    }

    private void await(HttpServletRequest request, byte[] arrived) throws IOException {
        int limit = isUpload.test(request) ? UPLOAD_PREFIX_BYTES : JsonBody.MAX_BYTES;
        AsyncContext async = request.startAsync();
        async.setTimeout(0);
        PendingBodies.Body body = pending.begin(() -> timeOut(async));
        var unused = body.add(arrived, limit);
        request.setAttribute(PENDING_BODY, body);
        AsyncBodyReader.start(async, new AsyncBodyReader.Sink() {
            @Override
            public boolean onChunk(byte[] chunk) {
                return body.add(chunk, limit);
            }

            @Override
            public void onEnd() {
                async.dispatch();
            }

            @Override
            public void onClose() {
                body.discard();
            }
        });
    }

    /** Ends the wait by a timeout, which Tomcat runs on its own thread and so cannot race with a read. */
    private static void timeOut(AsyncContext async) {
        try {
            async.setTimeout(1);
        } catch (IllegalStateException alreadyOver) {
            // The connection broke first.
        }
    }

    private void admit(HttpServletRequest request, byte[] body, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (isUpload.test(request)) {
            chain.doFilter(BufferedRequest.ofUpload(request, body, clock), response);
            return;
        }
        MemoryBudget.Reservation reserved = memory.apply(request).reserve(body);
        try {
            chain.doFilter(BufferedRequest.of(request, body), response);
        } finally {
            DeferredReply.whenReady(request, response, status -> reserved.close());
        }
    }

    /** Left to itself, Tomcat would keep a thread waiting for the rest of the body. */
    private static void closeUnread(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader(HttpHeaders.CONNECTION, "close");
        AsyncContext async = request.startAsync();
        if (response.getStatus() == HttpServletResponse.SC_REQUEST_TIMEOUT) {
            async.complete();
            return;
        }
        async.setTimeout(LINGER.toMillis());
        long endsAt = System.nanoTime() + LINGER.toNanos();
        AsyncBodyReader.start(async, new AsyncBodyReader.Sink() {
            @Override
            public boolean onChunk(byte[] unwanted) {
                return System.nanoTime() - endsAt < 0;
            }

            @Override
            public void onEnd() {
                async.complete();
            }
        });
    }

    /** Tomcat's 8,192 connections would need more than a small heap has. Further ones wait to be accepted. */
    static WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> connectionLimit() {
        return factory -> factory.addConnectorCustomizers(connector -> {
            var protocol = (AbstractProtocol<?>) connector.getProtocolHandler();
            protocol.setMaxConnections((int)
                    Math.min(protocol.getMaxConnections(), HeapShare.CONNECTIONS.bytes() / HeapEstimate.CONNECTION));
        });
    }
}
