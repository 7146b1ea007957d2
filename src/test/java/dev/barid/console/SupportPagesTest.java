package dev.barid.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import java.net.URLEncoder;
import java.util.List;
import org.junit.jupiter.api.Test;

class SupportPagesTest extends HubTest {
    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    private String found(String text) {
        return admin.get(admin.submit("/console/search", "text=" + URLEncoder.encode(text, UTF_8)))
                .body();
    }

    @Test
    void everyKindOfKeyFindsItsDeliveryOrShipment() {
        Sent sent = shop.send("""
                {'notification_type': 'plain', 'request_id': 'login-1', 'template_params': {'code': '493021'},
                 'recipients': [{'user_id': 'u1', 'phone': '+447400123456'}]}""").await("DELIVERED");
        String delivery = sent.delivery().path("delivery_id").asString();
        Shipped shipped = Shipped.send(
                        shop,
                        "LV10000001",
                        ", 'order_id': 'A-1', 'recipient': {'user_id': 'u2', 'phone': '07400100001', 'email': '" + EMAIL
                                + "'}")
                .await("REGISTERED");

        assertThat(List.of(
                        "u1",
                        PHONE,
                        " 07400 123456 ",
                        delivery,
                        sent.delivery().path("provider_message_id").asString()))
                .allSatisfy(key -> assertThat(found(key))
                        .contains("/deliveries/" + delivery)
                        .doesNotContain("/shipments/"));
        assertThat(List.of("login-1", sent.id()))
                .allSatisfy(key -> assertThat(found(key)).contains("/notifications/" + sent.id()));
        assertThat(List.of("A-1", "lv10000001", "u2", "+447400100001", "Sam@Example.org", shipped.id()))
                .allSatisfy(key -> assertThat(found(key))
                        .contains("/shipments/" + shipped.id())
                        .doesNotContain("/deliveries/")
                        .doesNotContainIgnoringCase(EMAIL));
        assertThat(found("nobody")).contains("Nothing matches");
        assertThat(admin.text("/console/deliveries/" + delivery))
                .containsSubsequence(
                        "The hub accepted the request.",
                        "Attempt 1, through twilio, was accepted.",
                        "A receipt said that it arrived.");
        assertThat(admin.text("/console/notifications/" + sent.id())).contains("login-1", "1 of 1 deliveries finished");
    }
}
