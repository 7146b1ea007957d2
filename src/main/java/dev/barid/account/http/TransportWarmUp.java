package dev.barid.account.http;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Loopback;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import jakarta.annotation.PostConstruct;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Writes one request to a socket of its own while the hub starts. A node's first call would otherwise load the client's
 * classes after its last check of the expiry, which on a busy machine takes over a second.
 */
@Component
class TransportWarmUp {
    private static final Logger LOG = LoggerFactory.getLogger(TransportWarmUp.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Clock clock;

    TransportWarmUp(Clock clock) {
        this.clock = clock;
    }

    @PostConstruct
    void start() {
        var unused = CompletableFuture.supplyAsync(this::writeOneRequest);
    }

    /** Returns whether the request arrived. */
    boolean writeOneRequest() {
        try (var server = new ServerSocket(0, 1, InetAddress.getAllByName(Loopback.HOST)[0]);
                HttpTransport transport = VertxTransport.http1(
                        URI.create("http://" + Loopback.HOST + ":" + server.getLocalPort()), null, TIMEOUT, clock)) {
            var unused = transport.send(
                    HttpCall.post("/", "none", "text/plain", "warm"), TrafficClass.TRANSACTIONAL, CallGate.OPEN);
            server.setSoTimeout((int) TIMEOUT.toMillis());
            try (Socket connection = server.accept()) {
                connection.setSoTimeout((int) TIMEOUT.toMillis());
                return connection.getInputStream().read() >= 0;
            }
        } catch (IOException failure) {
            LOG.debug("The HTTP client was not warmed up", failure);
            return false;
        }
    }
}
