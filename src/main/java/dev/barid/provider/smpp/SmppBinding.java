package dev.barid.provider.smpp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.OutboundProxy;
import dev.barid.provider.support.BlockingCalls;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.ByteArrayInputStream;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jsmpp.PDUStringException;
import org.jsmpp.SMPPConstant;

/** This node's one transceiver bind with a centre, which is made again when it is lost. */
final class SmppBinding implements AutoCloseable {

    /** All accounts share these, and a thread starts only when a bind needs it. */
    private static final EventLoopGroup LOOPS = new MultiThreadIoEventLoopGroup(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            new DefaultThreadFactory("smpp", true),
            NioIoHandler.newFactory());

    /** A centre may lock out a client that keeps failing to bind. */
    private static final Duration BETWEEN_BINDS = Duration.ofSeconds(1);

    private final SmppProvider.BindSettings login;
    private final Adapter.Context context;
    private final Function<byte[], CompletableFuture<?>> store;

    private CompletableFuture<SmppConnection> latest = unbound();
    private volatile long nextBindAt = System.nanoTime();
    private boolean closed;

    SmppBinding(
            SmppProvider.BindSettings login, Adapter.Context context, Function<byte[], CompletableFuture<?>> store) {
        this.login = login;
        this.context = context;
        this.store = store;
    }

    private static CompletableFuture<SmppConnection> unbound() {
        return CompletableFuture.failedFuture(new CallFailedException(SmppConnection.NO_CONNECTION));
    }

    /** Never blocks. Callers that come during a bind share it, and its {@link CallFailedException} if it fails. */
    synchronized CompletableFuture<SmppConnection> bound() {
        boolean lost = latest.isDone()
                && (latest.isCompletedExceptionally()
                        ? System.nanoTime() - nextBindAt >= 0
                        : !latest.join().isOpen());
        if (lost && !closed) {
            // The JVM's resolver blocks.
            latest = BlockingCalls.start(this::bind);
        }
        return latest;
    }

    private SmppConnection bind() throws CallFailedException, SSLException, PDUStringException {
        byte[] request = SmppConnection.PDUS.bind(
                SMPPConstant.CID_BIND_TRANSCEIVER,
                0,
                login.systemId(),
                login.password().value(),
                login.systemType(),
                SMPPConstant.IF_VERSION_34,
                SMPPConstant.TON_UNKNOWN,
                SMPPConstant.NPI_UNKNOWN,
                "");
        Channel channel = newChannel();
        SmppConnection connection = SmppConnection.on(channel, context.timeout(), store);
        // Behind a proxy, only the proxy may be able to resolve the centre's name.
        InetSocketAddress centre = context.proxy().isPresent()
                ? InetSocketAddress.createUnresolved(login.host(), login.port())
                : new InetSocketAddress(login.host(), login.port());
        LOOPS.register(channel).syncUninterruptibly();
        // If this fails, so does the request.
        channel.connect(centre).awaitUninterruptibly();
        CallOutcome.Failed failure;
        try {
            int status = CallFailedException.await(connection.request(request)).status();
            if (status == SMPPConstant.STAT_ESME_ROK) {
                return connection;
            }
            boolean aboutLogin =
                    status >= SMPPConstant.STAT_ESME_RBINDFAIL && status <= SMPPConstant.STAT_ESME_RINVSYSID;
            failure = (aboutLogin ? Failure.ACCOUNT_INCIDENT : Failure.UNAVAILABLE).outcome(SmppAdapter.codeOf(status));
        } catch (CallFailedException noReply) {
            failure = ExceptionUtils.indexOfType(connection.failure(), GeneralSecurityException.class) >= 0
                    ? Failure.ACCOUNT_INCIDENT.outcome("bad_certificate")
                    : SmppConnection.NO_CONNECTION;
        }
        channel.close().awaitUninterruptibly();
        nextBindAt = System.nanoTime() + BETWEEN_BINDS.toNanos();
        throw new CallFailedException(failure);
    }

    private Channel newChannel() throws SSLException {
        var channel = new NioSocketChannel();
        channel.config()
                .setConnectTimeoutMillis(Math.toIntExact(context.timeout().toMillis()));
        context.proxy().ifPresent(proxy -> channel.pipeline().addLast(tunnelThrough(proxy)));
        if (login.security() == SmppProvider.Security.TLS) {
            SslContextBuilder tls = SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
            if (login.trusted() != null) {
                tls.trustManager(new ByteArrayInputStream(login.trusted().getBytes(UTF_8)));
            }
            channel.pipeline().addLast(tls.build().newHandler(channel.alloc(), login.host(), login.port()));
        }
        return channel;
    }

    private static ChannelHandler tunnelThrough(OutboundProxy proxy) {
        var address = new InetSocketAddress(proxy.host(), proxy.port());
        return proxy.user() == null
                ? new HttpProxyHandler(address)
                : new HttpProxyHandler(address, proxy.user(), proxy.password().value());
    }

    /** It waits, as a centre may refuse the next bind while this one lasts. */
    @Override
    public void close() {
        CompletableFuture<SmppConnection> last;
        synchronized (this) {
            closed = true;
            last = latest;
            latest = unbound();
        }
        last.thenCompose(SmppConnection::unbind)
                .handle((unbound, neverBound) -> true)
                .join();
    }
}
