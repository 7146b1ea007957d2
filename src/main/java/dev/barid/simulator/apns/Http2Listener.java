package dev.barid.simulator.apns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.core.http.LoopbackOnly;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.PushSimulator;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.channels.CancelledKeyException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.Message;
import org.apache.hc.core5.http.URIScheme;
import org.apache.hc.core5.http.impl.bootstrap.HttpAsyncServer;
import org.apache.hc.core5.http.nio.AsyncRequestConsumer;
import org.apache.hc.core5.http.nio.AsyncServerRequestHandler;
import org.apache.hc.core5.http.nio.entity.BasicAsyncEntityConsumer;
import org.apache.hc.core5.http.nio.support.AsyncResponseBuilder;
import org.apache.hc.core5.http.nio.support.BasicRequestConsumer;
import org.apache.hc.core5.http.nio.support.BasicServerExchangeHandler;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.http2.config.H2Config;
import org.apache.hc.core5.http2.impl.nio.bootstrap.H2ServerBootstrap;
import org.apache.hc.core5.http2.ssl.H2ServerTlsStrategy;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.reactor.IOSessionListener;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** A port that speaks only HTTP/2, which the JDK's server cannot. Without TLS, a client has to know that beforehand. */
final class Http2Listener {
    /** Under load HttpCore still counts streams that have ended, and would refuse new ones at a limit like Apple's. */
    private static final int MAX_STREAMS = 100_000;

    /** @param headers by their lower-case names, as HTTP/2 has them */
    record Request(String method, String path, Map<String, String> headers, boolean repeatsHeader, String body) {}

    private final Map<Integer, IOSession> connections = new ConcurrentHashMap<>();
    private final BiConsumer<Request, PushSimulator.Caller> handler;
    private final IntConsumer onDisconnect;
    private final HttpAsyncServer server;
    private final URI url;

    /** @param onDisconnect is given the caller's port of a connection that has closed */
    Http2Listener(
            int port,
            @Nullable SSLContext tls,
            BiConsumer<Request, PushSimulator.Caller> handler,
            IntConsumer onDisconnect)
            throws IOException {
        InetSocketAddress address = LoopbackOnly.port(port);
        URIScheme scheme = tls == null ? URIScheme.HTTP : URIScheme.HTTPS;
        this.handler = handler;
        this.onDisconnect = onDisconnect;
        H2ServerBootstrap bootstrap = H2ServerBootstrap.bootstrap()
                .setCanonicalHostName(LoopbackOnly.HOST)
                .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_2)
                .setH2Config(H2Config.custom()
                        .setPushEnabled(false)
                        .setMaxConcurrentStreams(MAX_STREAMS)
                        .build())
                .setIOReactorConfig(IOReactorConfig.custom()
                        .setIoThreadCount(1)
                        .setSoReuseAddress(true)
                        .setSoTimeout(Timeout.DISABLED)
                        .build())
                .setIOSessionListener(new Connections())
                .setFrameFactory(new OneFrameBodies())
                .setRequestRouter((request, context) -> () -> new BasicServerExchangeHandler<>(new Requests()));
        this.server = (tls == null ? bootstrap : bootstrap.setTlsStrategy(new H2ServerTlsStrategy(tls))).create();
        server.start();
        try {
            this.url = URI.create(scheme + "://" + LoopbackOnly.HOST + ":"
                    + portOf(server.listen(address, scheme).get().getAddress()));
        } catch (ExecutionException e) {
            server.close(CloseMode.IMMEDIATE);
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException e) {
            server.close(CloseMode.IMMEDIATE);
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }

    private static int portOf(SocketAddress address) {
        return ((InetSocketAddress) address).getPort();
    }

    URI url() {
        return url;
    }

    void stop() {
        server.close(CloseMode.IMMEDIATE);
    }

    private final class Requests implements AsyncServerRequestHandler<Message<HttpRequest, byte[]>> {
        @Override
        public AsyncRequestConsumer<Message<HttpRequest, byte[]>> prepare(
                HttpRequest head, EntityDetails entity, HttpContext context) {
            return new BasicRequestConsumer<>(BasicAsyncEntityConsumer::new);
        }

        @Override
        public void handle(Message<HttpRequest, byte[]> message, ResponseTrigger trigger, HttpContext context) {
            HttpRequest head = message.getHead();
            var headers = new TreeMap<String, String>();
            for (Header header : head.getHeaders()) {
                headers.put(header.getName().toLowerCase(Locale.ROOT), header.getValue());
            }
            String body = message.getBody() == null ? "" : new String(message.getBody(), UTF_8);
            int port = portOf(HttpCoreContext.cast(context).getEndpointDetails().getRemoteAddress());
            Optional<IOSession> connection = Optional.ofNullable(connections.get(port));
            handler.accept(
                    new Request(
                            head.getMethod(), head.getPath(), headers, headers.size() < head.getHeaders().length, body),
                    new PushSimulator.Caller(
                            port,
                            reply -> write(reply, trigger, context),
                            () -> connection.ifPresent(session -> session.close(CloseMode.IMMEDIATE))));
        }

        private static void write(SimulatedReply reply, ResponseTrigger trigger, HttpContext context) {
            AsyncResponseBuilder response = AsyncResponseBuilder.create(reply.status());
            reply.headers().forEach(response::setHeader);
            if (!reply.body().isEmpty()) {
                response.setEntity(reply.body().getBytes(UTF_8), ContentType.APPLICATION_JSON);
            }
            try {
                trigger.submitResponse(response.build(), context);
            } catch (HttpException | IOException | CancelledKeyException ignored) {
                // The caller has timed out, which is what a slow reply is meant to cause.
            }
        }
    }

    private final class Connections implements IOSessionListener {
        @Override
        public void connected(IOSession session) {
            connections.put(portOf(session.getRemoteAddress()), session);
        }

        @Override
        public void disconnected(IOSession session) {
            connections.forEach((port, open) -> {
                if (open.getId().equals(session.getId())) {
                    connections.remove(port);
                    onDisconnect.accept(port);
                }
            });
        }

        @Override
        public void startTls(IOSession session) {}

        @Override
        public void inputReady(IOSession session) {}

        @Override
        public void outputReady(IOSession session) {}

        @Override
        public void timeout(IOSession session) {}

        @Override
        public void exception(IOSession session, Exception e) {}
    }
}
