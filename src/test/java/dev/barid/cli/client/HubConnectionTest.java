package dev.barid.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.simulator.ServerIdentity;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HubConnectionTest {
    private final List<String> keysSeen = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aTrustedCertificateForTheHostIsAccepted() throws Exception {
        assertThat(getOverTls("ip:127.0.0.1", true)).isEqualTo("hello");
        assertThat(keysSeen).containsExactly("Bearer key");
    }

    @ParameterizedTest
    @CsvSource({"ip:127.0.0.1, false", "dns:other.example, true"})
    void noKeyGoesToAServerWhoseCertificateIsUntrustedOrForAnotherHost(String name, boolean trusted) {
        assertThatThrownBy(() -> getOverTls(name, trusted))
                .hasMessageStartingWith("No secure connection to https://")
                .hasFieldOrPropertyWithValue("kind", HubException.Kind.UNAVAILABLE);
        assertThat(keysSeen).isEmpty();
    }

    @Test
    @org.junit.jupiter.api.Timeout(25)
    void aGetGivesUpAfterTheClientsOwnTimeout() throws Exception {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            HubClient client = clientOf("http", silent.getLocalPort()).withGetTimeout(Timeout.ofMilliseconds(50));

            assertThatThrownBy(() -> client.get("/")).hasMessage("No answer came from " + client.url() + ".");
        }
    }

    private static HubClient clientOf(String scheme, int port) {
        return HubClient.tenant(URI.create(scheme + "://" + Loopback.HOST + ":" + port), new Secret("key"));
    }

    private String getOverTls(String certifiedName, boolean trusted) throws Exception {
        ServerIdentity identity = ServerIdentity.forName(folder, certifiedName);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(identity.context()));
        server.createContext("/", exchange -> {
            try (exchange) {
                keysSeen.add(exchange.getRequestHeaders().getFirst("Authorization"));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("hello".getBytes(UTF_8));
            }
        });
        server.start();
        SSLContext usual = SSLContext.getDefault();
        try {
            if (trusted) {
                KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
                store.load(null, null);
                store.setCertificateEntry("server", identity.certificate());
                SSLContext.setDefault(
                        SSLContexts.custom().loadTrustMaterial(store, null).build());
            }
            return clientOf("https", server.getAddress().getPort()).text("/");
        } finally {
            SSLContext.setDefault(usual);
            server.stop(0);
        }
    }
}
