package dev.barid.account.http;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.Http2Session;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Sends an account's requests on the shared event loops. A call in flight holds no thread. */
public final class VertxTransport implements HttpTransport {
    /** The calls move on to the next loop after this many, so that a quiet account keeps using its open connections. */
    private static final int CALLS_PER_TURN = 64;

    private final Exchange.Settings settings;
    private final List<Connections> connections;
    private final ToIntFunction<TrafficClass> chooser;

    private VertxTransport(
            Exchange.Settings settings, List<Connections> connections, ToIntFunction<TrafficClass> chooser) {
        this.settings = settings;
        this.connections = connections;
        this.chooser = chooser;
    }

    /** Each call in flight has a connection to itself, from a pool on each loop. */
    public static HttpTransport http1(URI baseUrl, Duration timeout, Clock clock) {
        var connector = new Connector(baseUrl, new Connector.Options(timeout, false, null));
        List<Connections> pools = EventLoops.inTurn()
                .limit(EventLoops.COUNT)
                .<Connections>map(loop -> new Http1Connections(loop, connector))
                .toList();
        var calls = new AtomicInteger();
        return new VertxTransport(
                new Exchange.Settings(baseUrl, timeout, clock),
                pools,
                trafficClass -> Math.floorMod(calls.getAndIncrement() / CALLS_PER_TURN, pools.size()));
    }

    /** The calls of each traffic class share a connection. */
    public static HttpTransport http2(
            URI baseUrl, Duration timeout, Clock clock, @Nullable String trustedPem, Supplier<Http2Session> sessions) {
        var connector = new Connector(baseUrl, new Connector.Options(timeout, true, trustedPem));
        var settings = new Exchange.Settings(baseUrl, timeout, clock);
        List<Connections> byClass = EventLoops.inTurn()
                .limit(TrafficClass.values().length)
                .<Connections>map(loop -> new Http2Connections(loop, connector, settings, sessions))
                .toList();
        return new VertxTransport(settings, byClass, TrafficClass::ordinal);
    }

    @Override
    public CompletableFuture<HttpReply> send(HttpCall call, TrafficClass trafficClass, CallGate gate) {
        Connections chosen = connections.get(chooser.applyAsInt(trafficClass));
        var exchange = new Exchange(settings, chosen.loop(), call, trafficClass, gate);
        chosen.loop().runOnContext(later -> chosen.acquire(exchange));
        return exchange.reply;
    }

    /** Calls that are still in flight fail. */
    @Override
    public void close() {
        connections.forEach(some -> some.loop().runOnContext(later -> some.close()));
    }
}
