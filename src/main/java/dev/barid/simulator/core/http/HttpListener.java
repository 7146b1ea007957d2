package dev.barid.simulator.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.barid.simulator.core.faults.DaemonThreads;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The one HTTP port, shared by the control API and every provider that speaks HTTP/1.1. */
public final class HttpListener {
    private static final int BACKLOG = 4096;
    private static final int MAX_BODY_BYTES = 1 << 20;

    static {
        // The JDK reads these once, when the JVM's first HttpServer is made. Its defaults add 40 ms to a reply, and
        // close all but 200 of a client's pooled connections. An idle connection should outlast the client's pool.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxIdleConnections", "20000");
        System.getProperties().putIfAbsent("sun.net.httpserver.idleInterval", "600");
    }

    // Few threads are enough: a handler reads and decides, and never waits out a delay.
    private final ExecutorService handlers = Executors.newFixedThreadPool(
            Math.max(4, Runtime.getRuntime().availableProcessors()), new DaemonThreads("http"));
    private final Set<String> paths = new HashSet<>();
    private final HttpServer server;

    public HttpListener(int port) throws IOException {
        server = HttpServer.create(LoopbackOnly.port(port), BACKLOG);
        server.setExecutor(handlers);
        server.start();
    }

    public static String bodyOf(HttpExchange exchange) throws IOException {
        return new String(exchange.getRequestBody().readNBytes(MAX_BODY_BYTES), UTF_8);
    }

    public void add(String path, HttpHandler handler) {
        // Otherwise a plug-in could silently take over the requests of another.
        if (!paths.add(path)) {
            throw new IllegalArgumentException("Two simulators serve the path " + path + ".");
        }
        server.createContext(path, handler);
    }

    public URI url() {
        return URI.create(
                "http://" + LoopbackOnly.HOST + ":" + server.getAddress().getPort());
    }

    public void stop() {
        server.stop(0);
        handlers.shutdownNow();
    }
}
