package dev.barid.api.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.infra.Json;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.net.URLEncoder;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserApiTest extends HubTest {
    @Test
    void aProfileIsShownNormalisedAndCanBePutBack() {
        shop.given(
                "PUT",
                "/v1/users/u1",
                "{'phone': '07400 123456', 'email': 'Sam@Example.ORG', 'time_zone': 'asia/calcutta', 'locale': 'pt_br', 'quiet_hours': {'start': '9:30', 'end': '08:00'}}");

        Api.Answer user = shop.get("/v1/users/u1");

        assertThat(user.json()).isEqualTo(Json.MAPPER.readTree("""
                {"user_id": "u1", "phone": "+447400123456", "email": "Sam@example.org", "time_zone": "Asia/Calcutta", "locale": "pt-BR",
                 "quiet_hours": {"start": "09:30", "end": "08:00"}, "devices": []}"""));
        assertThat(shop.put("/v1/users/u1", user.text()).json()).isEqualTo(user.json());
    }

    @Test
    void everyFieldAtFaultIsNamed() {
        assertThat(shop.put(
                                "/v1/users/u1",
                                "{'phone': '12', 'time_zone': 'Mars', 'quiet_hours': {'start': '25:00'}, 'name': 'Sam'}")
                        .errors())
                .extracting(error -> error.substring(0, error.indexOf(':')))
                .containsExactlyInAnyOrder("phone", "time_zone", "quiet_hours.start", "quiet_hours.end", "name");
        assertThat(shop.get("/v1/users/u1").status()).isEqualTo(404);
    }

    @Test
    void aUserIsOneTenantsAndNeedsItsScope() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "'}");

        assertThat(hub.as("other").get("/v1/users/u1").status()).isEqualTo(404);
        assertThat(hub.as("other").get("/v1/users/u1/preferences").status()).isEqualTo(404);
        assertThat(hub.as("reader").get("/v1/users/u1").status()).isEqualTo(403);
        hub.as("other").sendCode("plain", "'u1'").await("SUPPRESSED no_address");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "auth0|5f7c",
                "sam+shop@example.org",
                "Zoë Ng",
                "a.b:c",
                "a/b=",
                "100%",
                "%41",
                "a;b",
                "CORP\\sam"
            })
    void anIdIsTheSameInAPathAsInARequest(String id) {
        String path = "/v1/users/" + URLEncoder.encode(id, UTF_8).replace("+", "%20");

        assertThat(shop.put(path, "{'phone': '" + PHONE + "'}").at("/user_id")).isEqualTo(id);
        shop.sendCode("plain", Json.text(id)).await("DELIVERED");
    }

    @Test
    void aRequestsOwnFieldsHoldForItAloneAndTheProfileFillsTheRest() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "', 'locale': 'ms'}");

        shop.send(
                        "{'notification_type': 'offer', 'template_params': {'firstName': 'Sam'}, 'recipients': [{'user_id': 'u1', 'phone': '+447400999999'}]}")
                .await("DELIVERED");

        assertThat(twilio.calls())
                .extracting(MessageCall::to, MessageCall::text)
                .containsExactly(tuple("+447400999999", "Hai Sam"));
        assertThat(shop.get("/v1/users/u1").at("/phone")).isEqualTo(PHONE);
    }

    @Test
    void aTokenMovesToTheUserWhoRegisteredItLast() {
        shop.given("PUT", "/v1/users/u1/devices/dQw4:APA91b-x_y", "{'platform': 'fcm', 'app': 'shop'}");
        shop.given("PUT", "/v1/users/u1/devices/00ff", "{'platform': 'apns'}");
        shop.given("PUT", "/v1/users/u2/devices/dQw4:APA91b-x_y", "{'platform': 'fcm'}");
        shop.delete("/v1/users/u1/devices/dQw4:APA91b-x_y");

        assertThat(shop.get("/v1/users/u1").json().findValuesAsString("token")).containsExactly("00ff");
        assertThat(shop.get("/v1/users/u2").json().findValuesAsString("token")).containsExactly("dQw4:APA91b-x_y");
        assertThat(shop.delete("/v1/users/u2/devices/dQw4:APA91b-x_y").status()).isEqualTo(204);
        assertThat(shop.get("/v1/users/u2").status()).isEqualTo(404);
    }

    @Test
    void anErasureStopsWhatWaitsAndKeepsTheOptOuts() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "'}");
        shop.given("PUT", "/v1/users/u1/devices/00ff", "{'platform': 'apns'}");
        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': [{'notification_type': 'news'}]}");
        hub.admin().post("/admin/v1/pause", "{'tenant': 'shop'}");
        Sent waiting = shop.sendCode("auth.otp", "'u1'").await("PLANNED");

        assertThat(shop.delete("/v1/users/u1").status()).isEqualTo(204);
        hub.admin().post("/admin/v1/resume", "{'tenant': 'shop'}");

        waiting.await("SUPPRESSED cancelled");
        assertThat(shop.get("/v1/users/u1").status()).isEqualTo(404);
        assertThat(hub.count("profile") + hub.count("device")).isZero();
        hub.advance(Duration.ofSeconds(1));
        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("plain", "{'user_id': 'u1', 'phone': '" + PHONE + "'}").await("DELIVERED");
    }
}
