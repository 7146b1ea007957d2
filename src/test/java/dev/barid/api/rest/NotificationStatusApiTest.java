package dev.barid.api.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class NotificationStatusApiTest extends HubTest {
    @Test
    void countsAddUpAndAListComesInPagesInTheOrderOfTheRecipients() {
        String[] recipients = IntStream.range(0, 5)
                .mapToObj(index ->
                        index == 2 ? "'u2'" : "{'user_id': 'u%d', 'phone': '+44740012345%d'}".formatted(index, index))
                .toArray(String[]::new);
        Sent sent = shop.sendCode("plain", recipients);
        sent.awaitAll("DELIVERED", 4);
        String list = "/v1/notifications/" + sent.id() + "/deliveries?";

        Api.Answer first = shop.get(list + "limit=3");
        Api.Answer last = shop.get(list + "limit=3&cursor=" + first.at("/next_cursor"));

        assertThat(sent.status().path("state").asString()).isEqualTo("DONE");
        assertThat(sent.status()
                        .path("counts")
                        .valueStream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(5);
        assertThat(first.json().findValuesAsString("user_id")).containsExactly("u0", "u1", "u2");
        assertThat(last.json().findValuesAsString("user_id")).containsExactly("u3", "u4");
        assertThat(last.json().path("next_cursor").isNull()).isTrue();
        assertThat(shop.get(list + "state=SUPPRESSED").json().findValuesAsString("status_reason"))
                .containsExactly("no_address");
        assertThat(shop.get(list + "limit=1001&state=LOST").errors()).hasSize(2);
    }

    @Test
    void anotherTenantsThingsDoNotExist() {
        Sent sent = shop.sendCode("plain", PHONE).await("DELIVERED");
        var paths = List.of(
                "/v1/notifications/" + sent.id(),
                "/v1/notifications/" + sent.id() + "/deliveries",
                "/v1/deliveries/" + sent.delivery().path("delivery_id").asString());

        assertThat(paths)
                .extracting(path -> hub.as("reader").get(path).status())
                .containsOnly(200);
        assertThat(paths)
                .extracting(path -> hub.as("sender").get(path).status())
                .containsOnly(403);
        assertThat(paths).extracting(path -> hub.as("other").get(path).status()).containsOnly(404);
        assertThat(shop.get("/v1/deliveries/not-an-id").status()).isEqualTo(404);
    }

    @Test
    void anUnknownPathOrMethodIsAProblemToo() {
        assertThat(shop.unchecked("GET", "/v1/nothing", "").at("/code")).isEqualTo("not_found");
        assertThat(shop.unchecked("DELETE", "/v1/notifications", "").at("/code"))
                .isEqualTo("method_not_allowed");
    }
}
