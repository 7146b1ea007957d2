package dev.barid.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.barid.client.BaridClient;
import dev.barid.client.callback.CallbackVerifier;
import dev.barid.client.model.Device;
import dev.barid.client.model.InboxMessage;
import dev.barid.client.model.NotificationRequest;
import dev.barid.client.model.Recipient;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaridExtensionTest extends SharedHub {
    private final BaridClient barid = hub.client();

    @Test
    void mailAndPushAreRenderedFromTheApplicationsCatalog() {
        barid.recipients().putDevice("ana", "token-1", new Device().platform(Device.PlatformEnum.FCM));

        barid.send(new NotificationRequest()
                .notificationType("receipt")
                .templateParams(Map.of("total", new BigDecimal("10.50")))
                .addRecipientsItem(new Recipient().userId("ana").email("ana@example.org")));

        assertThat(hub.awaitMessageTo("ana@example.org").subject()).isEqualTo("Acme 1.10");
        assertThat(hub.awaitMessageTo("token-1").text()).isEqualTo("Summe 10.50 €");
        hub.awaitCallback(event -> event.data().path("channel").asString("").equals("inbox"));
        assertThat(barid.inbox().listInbox("ana").stream())
                .extracting(InboxMessage::getBody)
                .containsExactly("Summe 10.50 €");
    }

    @Test
    void aTestStartsWithoutEarlierMessagesAndAFailedWaitSaysWhatHappened() {
        awaitDelivered(barid.send(note("+447400200001")).getNotificationId());

        hub.beforeEach(null);

        assertThat(hub.messages()).extracting(SentMessage::to).doesNotContain("+447400200001");
        try {
            assertThatThrownBy(() -> hub.timeout(Duration.ZERO).awaitMessageTo("+447400200001"))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("note by sms: DELIVERED");
        } finally {
            hub.timeout(Duration.ofSeconds(30));
        }
    }

    @Test
    void callbacksReachTheApplicationWithTheirSignatures() throws IOException {
        var verifier = new CallbackVerifier(hub.callbackSecret());
        var types = new CopyOnWriteArrayList<String>();
        HttpServer application =
                HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(RunningHub.HOST)[0], 0), 0);
        application.createContext("/", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            types.add(verifier.verify(exchange.getRequestHeaders()::getFirst, body)
                    .type());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        application.start();
        try {
            hub.forwardCallbacksTo(RunningHub.urlOf(application.getAddress().getPort()));

            awaitDelivered(barid.send(note("+447400200002")).getNotificationId());

            assertThat(types).contains("delivery.delivered");
        } finally {
            application.stop(0);
        }
    }

    @Test
    void eachTenantHasAKeyOfItsOwn() {
        BaridClient other = BaridClient.builder(hub.url(), hub.apiKey("other")).build();

        UUID sent = other.send(note("+447400200003")).getNotificationId();

        awaitDelivered(sent);
        assertThatThrownBy(() -> barid.notifications().getNotification(sent.toString()))
                .hasMessageStartingWith("404 not_found");
    }

    @Test
    void aFaultyCatalogFailsWithTheHubsOwnWords(@TempDir Path catalog) throws IOException {
        Files.writeString(catalog.resolve("tenants.yaml"), "shop: {time_zone: Mars/Olympus}");

        assertThatThrownBy(BaridExtension.withCatalog(catalog)::url).hasMessageContaining("shop.time_zone");
    }

    @Test
    void aMissingLauncherSaysWhatToSet(@TempDir Path empty) {
        assertThatThrownBy(BaridExtension.withCatalog(empty).launcher(empty.resolve("barid"))::url)
                .hasMessageContaining("BARID_LAUNCHER");
    }
}
