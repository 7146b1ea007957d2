package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import dev.barid.junit.BaridExtension;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;

@SpringBootTest(webEnvironment = RANDOM_PORT, properties = "server.address=127.0.0.1")
class ShopTest {
    @RegisterExtension
    static final BaridExtension hub =
            BaridExtension.withCatalog(Path.of("../test-catalog")).variable("BRAND", "Acme");

    @LocalServerPort
    private int port;

    @DynamicPropertySource
    static void barid(DynamicPropertyRegistry properties) {
        properties.add("barid.url", hub::url);
        properties.add("barid.api-key", hub::apiKey);
        properties.add("barid.callback-secret", hub::callbackSecret);
    }

    private URI urlOf(String path) {
        return URI.create("http://127.0.0.1:" + port + path);
    }

    private String get(String path) {
        return RestClient.create().get().uri(urlOf(path)).retrieve().body(String.class);
    }

    private String post(String path, String body) {
        return RestClient.create().post().uri(urlOf(path)).body(body).retrieve().body(String.class);
    }

    @Test
    void aNoteIsSentAndReadAndOnlyASignedCallbackIsTaken() {
        hub.forwardCallbacksTo(urlOf("/barid"));

        String id = post("/notes?user=sam&phone=07400100001", "Packed");

        assertThat(hub.awaitMessageTo("+447400100001").text()).isEqualTo("Packed");
        hub.awaitCallback(event -> event.type().equals("delivery.delivered"));
        assertThat(get("/notes?id=" + id)).isEqualTo("DELIVERED");
        assertThatThrownBy(() -> post("/barid", "{}")).isInstanceOf(HttpClientErrorException.BadRequest.class);
    }

    @Test
    void theSettingsScreenSwitchesANoteOff() {
        assertThat(get("/settings?user=kim")).contains("Notes by sms: on");
        assertThat(post("/settings?user=kim&change=note+sms+false", "")).contains("Notes by sms: off");
    }
}
