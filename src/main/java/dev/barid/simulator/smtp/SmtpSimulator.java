package dev.barid.simulator.smtp;

import ch.qos.logback.classic.Level;
import dev.barid.simulator.core.faults.DaemonThreads;
import dev.barid.simulator.core.http.LoopbackOnly;
import dev.barid.simulator.core.message.AbstractMessageSimulator;
import dev.barid.simulator.core.message.CallEnding;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.time.Clock;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.smtp.server.Session;
import org.subethamail.smtp.server.SessionHandler;

/** A mail relay that delivers nothing. Each connection has a thread of its own. */
public final class SmtpSimulator extends AbstractMessageSimulator {
    static final int LARGEST_MESSAGE = 10 * 1024 * 1024;
    private static final int MOST_CONNECTIONS = 4096;

    private final AtomicInteger connections = new AtomicInteger();
    private final SMTPServer server;

    public SmtpSimulator(int port, Clock clock, @Nullable SSLContext tls) {
        super(clock, SmtpForcedAddresses.FORCED);
        SMTPServer.Builder builder = SMTPServer.port(port)
                .bindAddress(LoopbackOnly.port(port).getAddress())
                .hostName(SmtpForcedAddresses.DOMAIN)
                .softwareName("Barid simulator")
                .serverThreadName("simulator-smtp")
                .executorService(Executors.newCachedThreadPool(new DaemonThreads("smtp")))
                .backlog(MOST_CONNECTIONS)
                .maxConnections(MOST_CONNECTIONS)
                .connectionTimeoutMs((int) CallEnding.MAX_HANG.toMillis())
                .maxMessageSize(LARGEST_MESSAGE)
                .insertReceivedHeaders(false)
                .sessionHandler(new ConnectionCounter())
                .authenticationHandlerFactory(new SmtpAuthCheck(gate))
                .messageHandlerFactory(context -> new SmtpTransaction(this, (Session) context, clock));
        if (tls != null) {
            builder.enableTLS().startTlsSocketFactory(plain -> secure(plain, tls));
        }
        server = builder.build();
    }

    public void start() throws IOException {
        silenceProtocolLog();
        try {
            server.start();
        } catch (RuntimeException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
    }

    public int port() {
        return server.getPortAllocated();
    }

    @Override
    public int receiveText(URI webhook, String from, String to, String text) {
        throw new UnsupportedOperationException("only an SMS provider receives texts");
    }

    @Override
    public int connections() {
        return connections.get();
    }

    @Override
    public void reset() {
        connections.set(0);
        super.reset();
    }

    @Override
    public void stop() {
        super.stop();
        server.stop();
    }

    /** SubEthaSMTP logs every command, with its address or password, at DEBUG: the level of an unconfigured Logback. */
    private static void silenceProtocolLog() {
        if (LoggerFactory.getLogger("org.subethamail") instanceof ch.qos.logback.classic.Logger logger) {
            logger.setLevel(Level.WARN);
        }
    }

    private static SSLSocket secure(Socket plain, SSLContext tls) throws IOException {
        var secured = (SSLSocket) tls.getSocketFactory().createSocket(plain, LoopbackOnly.HOST, plain.getPort(), true);
        secured.setUseClientMode(false);
        return secured;
    }

    private final class ConnectionCounter implements SessionHandler {
        @Override
        public SessionAcceptance accept(Session session) {
            connections.incrementAndGet();
            try {
                session.getSocket().setTcpNoDelay(true);
                return SessionAcceptance.success();
            } catch (SocketException e) {
                return SessionAcceptance.failure(421, "4.4.2 The connection is broken");
            }
        }

        @Override
        public void onSessionEnd(Session session) {
            // Connections are counted as they come, and never counted down.
        }
    }
}
