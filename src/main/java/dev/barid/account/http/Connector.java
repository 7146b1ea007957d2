package dev.barid.account.http;

import dev.barid.provider.support.BlockingCalls;
import io.netty.util.NetUtil;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpConnectOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Opens connections to one server. Over TLS, the certificate must be for its name and trusted by the JVM. */
final class Connector {
    private static final int MAX_HEADER_BYTES = 64 << 10;

    /** Accounts share clients, as each holds a copy of the trust store. */
    private static final Map<Duration, HttpClientAgent> CLIENTS = new ConcurrentHashMap<>();

    private final HttpClientAgent client;
    private final String host;
    private final int port;
    private final boolean tls;
    private @Nullable CompletableFuture<List<InetAddress>> lookUp;

    Connector(URI server, Duration timeout) {
        this.client = CLIENTS.computeIfAbsent(timeout, Connector::newClient);
        this.tls = server.getScheme().equalsIgnoreCase("https");
        this.host = server.getHost();
        this.port = server.getPort() >= 0 ? server.getPort() : tls ? 443 : 80;
    }

    private static HttpClientAgent newClient(Duration timeout) {
        var options = new HttpClientOptions()
                .setVerifyHost(true)
                .setConnectTimeout(Math.toIntExact(timeout.toMillis()))
                .setSslHandshakeTimeout(timeout.toMillis())
                .setSslHandshakeTimeoutUnit(TimeUnit.MILLISECONDS)
                .setMaxHeaderSize(MAX_HEADER_BYTES);
        return EventLoops.VERTX.createHttpClient(options, new PoolOptions().setCleanerPeriod(0));
    }

    /** Tries the server's addresses in turn. The connection belongs to this loop. */
    Future<HttpClientConnection> connect(Context loop) {
        return Future.fromCompletionStage(addresses(), loop).compose(this::connectToAny);
    }

    private Future<HttpClientConnection> connectToAny(List<InetAddress> addresses) {
        var options = new HttpConnectOptions()
                .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(addresses.get(0), port)))
                .setHost(host)
                .setPort(port)
                .setSsl(tls);
        List<InetAddress> others = addresses.subList(1, addresses.size());
        Future<HttpClientConnection> first = client.connect(options);
        return others.isEmpty() ? first : first.recover(failure -> connectToAny(others));
    }

    /** The JVM's resolver blocks, so it runs off the loop. Connections that are opened together share a look-up. */
    private synchronized CompletableFuture<List<InetAddress>> addresses() {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        if (literal != null) {
            return CompletableFuture.completedFuture(List.of(literal));
        }
        if (lookUp == null || lookUp.isDone()) {
            lookUp = BlockingCalls.start(() -> List.of(InetAddress.getAllByName(host)));
        }
        return lookUp;
    }
}
