package dev.barid.provider.apns;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.support.ReusedToken;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.nio.command.RequestExecutionCommand;
import org.apache.hc.core5.http.protocol.DefaultHttpProcessor;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.RequestUserAgent;
import org.apache.hc.core5.http2.config.H2Config;
import org.apache.hc.core5.http2.impl.nio.bootstrap.H2MultiplexingRequester;
import org.apache.hc.core5.http2.impl.nio.bootstrap.H2MultiplexingRequesterBootstrap;
import org.apache.hc.core5.http2.nio.command.PingCommand;
import org.apache.hc.core5.http2.nio.support.BasicPingHandler;
import org.apache.hc.core5.http2.protocol.H2RequestContent;
import org.apache.hc.core5.http2.ssl.H2ClientTlsStrategy;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.Command;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.util.Timeout;

/**
 * One HTTP/2 connection, with its own thread and provider token. It is built on HttpCore, as a full client would
 * connect and repeat requests by itself, and not tell whether a failed request had been sent.
 */
final class ApnsConnection implements AutoCloseable {
    static final CallOutcome.Failed NO_CONNECTION = Failure.UNAVAILABLE.outcome("no_connection");

    /** A router may forget a quiet connection, and a request written to that would end as unknown. */
    private static final Duration CHECK_AFTER_IDLE = Duration.ofSeconds(30);

    private static final Duration PING_TIMEOUT = Duration.ofSeconds(1);

    private final AtomicInteger references = new AtomicInteger(1);
    private final H2MultiplexingRequester requester;
    private final IOSession session;
    private final ApnsStreamListener streams;
    private final ReusedToken token;
    private final Duration timeout;
    private volatile boolean retired;

    /** @param deadline by {@link System#nanoTime} */
    ApnsConnection(ApnsProvider.Settings settings, long deadline) throws CallFailedException, InterruptedException {
        this.timeout = settings.timeout();
        this.token = settings.key().newToken(settings.clock());
        this.streams = new ApnsStreamListener(settings.clock());
        this.requester = requester(settings.tls(), streams);
        try {
            this.session = connect(hostOf(settings.baseUrl()), deadline);
        } catch (CallFailedException | InterruptedException | RuntimeException e) {
            requester.close(CloseMode.IMMEDIATE);
            throw e;
        }
    }

    private IOSession connect(HttpHost host, long deadline) throws CallFailedException, InterruptedException {
        try {
            requester.start();
            IOSession connected = requester
                    .getConnPool()
                    .getSession(host, Timeout.of(timeout), null)
                    .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            connected.setSocketTimeout(Timeout.DISABLED);
            if (!answersPing(connected, deadline - System.nanoTime())) {
                throw new CallFailedException(NO_CONNECTION);
            }
            return connected;
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            throw new CallFailedException(
                    e.getCause() instanceof SSLException ? Failure.UNAVAILABLE.outcome("tls_failed") : NO_CONNECTION);
        }
    }

    private static HttpHost hostOf(URI url) {
        int usualPort = url.getScheme().equals("https") ? 443 : 80;
        return new HttpHost(url.getScheme(), url.getHost(), url.getPort() < 0 ? usualPort : url.getPort());
    }

    private static H2MultiplexingRequester requester(SSLContext tls, ApnsStreamListener streams) {
        return H2MultiplexingRequesterBootstrap.bootstrap()
                .setIOReactorConfig(IOReactorConfig.custom()
                        .setIoThreadCount(1)
                        .setTcpNoDelay(true)
                        .setSoKeepAlive(true)
                        .build())
                .setH2Config(H2Config.custom().setPushEnabled(false).build())
                // The default adds "Expect: 100-continue", and holds the body back until the server agrees.
                .setHttpProcessor(new DefaultHttpProcessor(new H2RequestContent(), new RequestUserAgent("Barid")))
                .setTlsStrategy(new H2ClientTlsStrategy(
                        tls,
                        (endpoint, engine) -> {
                            // Checks the certificate's name, whatever the library's default.
                            SSLParameters parameters = engine.getSSLParameters();
                            parameters.setEndpointIdentificationAlgorithm("HTTPS");
                            engine.setSSLParameters(parameters);
                        },
                        null))
                .setStreamListener(streams)
                .create();
    }

    /** Checks that the peer is there and speaks HTTP/2. */
    private static boolean answersPing(IOSession session, long nanos) throws InterruptedException {
        var answered = new ArrayBlockingQueue<Boolean>(1);
        session.enqueue(new PingCommand(new BasicPingHandler(answered::offer)), Command.Priority.IMMEDIATE);
        return Boolean.TRUE.equals(answered.poll(nanos, TimeUnit.NANOSECONDS));
    }

    boolean isUsable() throws InterruptedException {
        return !retired
                && !streams.isGoingAway()
                && session.isOpen()
                && (!streams.isSilentFor(CHECK_AFTER_IDLE) || answersPing(session, PING_TIMEOUT.toNanos()));
    }

    ApnsConnection share() {
        references.incrementAndGet();
        return this;
    }

    /** The connection gets no new borrowers, and the calls under way may finish. */
    void retire() {
        retired = true;
    }

    /** @throws CallFailedException if no reply came */
    ApnsReply exchange(ApnsRequest request) throws CallFailedException {
        var exchange = new ApnsExchange(request, token, streams);
        streams.add(exchange);
        try {
            session.enqueue(
                    new RequestExecutionCommand(exchange.handler(), HttpCoreContext.create()), Command.Priority.NORMAL);
            return exchange.await(timeout);
        } catch (CallFailedException e) {
            retire();
            throw e;
        } finally {
            streams.remove(exchange);
        }
    }

    @Override
    public void close() {
        if (references.decrementAndGet() == 0) {
            requester.close(CloseMode.IMMEDIATE);
        }
    }
}
