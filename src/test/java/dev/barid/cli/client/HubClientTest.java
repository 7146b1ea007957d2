package dev.barid.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.testing.HubTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.core5.http.ContentType;
import org.junit.jupiter.api.Test;

class HubClientTest extends HubTest {
    @Test
    void anUploadThatIsRefusedAtAnyPointGivesTheReason() {
        HubClient reader = HubClient.tenant(hub.url(), new Secret("reader-key"));

        for (int size = 1; size < 50_000_000; size *= 3) {
            byte[] body = new byte[size];
            assertThatThrownBy(() -> reader.upload("/v1/imports/users", ContentType.TEXT_PLAIN, out -> out.write(body)))
                    .as("%d bytes", size)
                    .hasMessage("This API key lacks the scope users.");
        }
    }

    @Test
    void anUploadWhoseSourceFailsDoesNotArriveAsAWholeFile() throws IOException {
        var reading = new CompletableFuture<Boolean>();
        var arrivedWhole = new CompletableFuture<Boolean>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                reading.complete(true);
                exchange.getRequestBody().readAllBytes();
                arrivedWhole.complete(true);
            } catch (IOException cutOff) {
                arrivedWhole.complete(false);
            }
        });
        server.start();
        try {
            URI url = URI.create(
                    "http://" + Loopback.HOST + ":" + server.getAddress().getPort());

            assertThatThrownBy(() -> HubClient.tenant(url, new Secret("key"))
                            .upload("/", ContentType.TEXT_PLAIN, out -> {
                                out.write("user_id\nu1\n".getBytes(UTF_8));
                                out.flush();
                                assertThat(reading).succeedsWithin(Duration.ofSeconds(30));
                                throw new IllegalStateException("The disk failed");
                            }))
                    .hasMessage("The disk failed");

            assertThat(arrivedWhole).succeedsWithin(Duration.ofSeconds(30)).isEqualTo(false);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void theMetricsAreReadAsText() {
        HubClient admin = HubClient.operator(hub.managementUrl(), "admin", new Secret("admin-password"));

        assertThat(admin.text("/actuator/prometheus")).contains("# TYPE ");
    }
}
