package dev.barid.account.http;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends an account's requests on the shared event loops. A call in flight holds a connection and no thread. */
public final class VertxTransport implements HttpTransport {
    /** The calls move on to the next loop after this many, so that a quiet account keeps using its open connections. */
    private static final int CALLS_PER_TURN = 64;

    /** Accounts begin on different loops. */
    private static final AtomicInteger OPENED = new AtomicInteger();

    private final AtomicInteger calls = new AtomicInteger(OPENED.getAndIncrement() * CALLS_PER_TURN);
    private final Exchange.Settings settings;
    private final List<ConnectionPool> pools;

    public VertxTransport(URI baseUrl, Duration timeout, Clock clock) {
        var connector = new Connector(baseUrl, timeout);
        this.settings = new Exchange.Settings(URI.create(baseUrl.toASCIIString()), timeout, clock);
        this.pools = EventLoops.ALL.stream()
                .map(loop -> new ConnectionPool(loop, connector))
                .toList();
    }

    @Override
    public CompletableFuture<HttpReply> send(HttpCall call, TrafficClass trafficClass, CallGate gate) {
        ConnectionPool pool = pools.get(Math.floorMod(calls.getAndIncrement() / CALLS_PER_TURN, pools.size()));
        var exchange = new Exchange(settings, pool, call, trafficClass, gate);
        pool.loop().runOnContext(later -> pool.acquire(exchange));
        return exchange.reply;
    }

    /** Calls that are still in flight fail. */
    @Override
    public void close() {
        pools.forEach(pool -> pool.loop().runOnContext(later -> pool.close()));
    }
}
