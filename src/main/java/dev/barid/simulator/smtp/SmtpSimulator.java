package dev.barid.simulator.smtp;

import ch.qos.logback.classic.Level;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.DaemonThreads;
import dev.barid.simulator.core.faults.UnansweredCalls;
import dev.barid.simulator.core.http.LoopbackOnly;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.MessageSimulator;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.slf4j.LoggerFactory;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.smtp.server.Session;
import org.subethamail.smtp.server.SessionHandler;

/** A mail relay that delivers nothing. Each connection has a thread of its own. */
public final class SmtpSimulator extends MessageSimulator {
    public static final int DEFAULT_PORT = 2525;
    public static final String USERNAME = "barid";
    public static final String PASSWORD = "simulator-password";

    static final int MAX_MESSAGE_BYTES = 10 * 1024 * 1024;
    private static final int MAX_CONNECTIONS = 4096;

    private final AtomicInteger connections = new AtomicInteger();
    private final SMTPServer server;

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("smtp", OptionalInt.of(DEFAULT_PORT), SmtpSimulator::new);
        }
    }

    private SmtpSimulator(SimulatorContext context) throws IOException {
        super(context, SmtpForcedAddresses.FORCED);
        SMTPServer.Builder builder = SMTPServer.port(context.ownPort())
                .bindAddress(LoopbackOnly.port(0).getAddress())
                .hostName(ForcedRecipients.DOMAIN)
                .softwareName("Barid simulator")
                .serverThreadName("simulator-smtp")
                .executorService(Executors.newCachedThreadPool(new DaemonThreads("smtp")))
                .backlog(MAX_CONNECTIONS)
                .maxConnections(MAX_CONNECTIONS)
                .connectionTimeoutMs((int) UnansweredCalls.MAX_HANG.toMillis())
                .maxMessageSize(MAX_MESSAGE_BYTES)
                .insertReceivedHeaders(false)
                .sessionHandler(new ConnectionCounter())
                .authenticationHandlerFactory(new SmtpAuthCheck(gate))
                .messageHandlerFactory(session -> new SmtpTransaction(this, (Session) session, clock));
        SSLContext tls = context.tls();
        if (tls != null) {
            builder.enableTLS().startTlsSocketFactory(plain -> secure(plain, tls));
        }
        server = builder.build();
        start();
    }

    @Override
    public Optional<String> summary() {
        return Optional.of("SMTP      %s:%d         username %s, password %s"
                .formatted(LoopbackOnly.HOST, port(), USERNAME, PASSWORD));
    }

    private void start() throws IOException {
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
    public int connections() {
        return connections.get();
    }

    @Override
    protected void clear() {
        connections.set(0);
        super.clear();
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
            // The count is of all connections so far, not of those that are open.
        }
    }
}
