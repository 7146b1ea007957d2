package dev.barid.api.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Ids;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** A user's profile, messages and export, and a tenant's messages. */
class HistoryApiTest extends HubTest {
    private static final String SAM = "/v1/users/sam";

    @BeforeEach
    void createSam() {
        shop.given("PUT", SAM, withEmail(PHONE));
    }

    private Sent sendToSam(Api tenant, String type) {
        hub.clock.advance(Duration.ofSeconds(1));
        return tenant.send(
                "{'notification_type': '" + type + "', 'template_params': {'text': 'Hi'}, 'recipients': ['sam']}");
    }

    private List<JsonNode> all(String query) {
        var found = new ArrayList<JsonNode>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = shop.get(query + cursor).json();
            page.path("data").forEach(found::add);
            cursor = page.path("next_cursor").isString()
                    ? "&cursor=" + page.path("next_cursor").asString()
                    : null;
        }
        return found;
    }

    private List<String> typesAndStates(String query) {
        return all(query).stream()
                .map(entry -> entry.path("notification_type").asString() + " "
                        + entry.path("state").asString())
                .toList();
    }

    @Test
    void listsShowWhatIsSentAndWhatWaitsNewestFirstAndNothingOfAnotherTenant() {
        sendToSam(shop, "echo").await("DELIVERED");
        Instant between = hub.clock.instant().plusMillis(500);
        sendToSam(shop, "note").await("DELIVERED");
        sendToSam(hub.as("other"), "note").await("DELIVERED");
        shop.sendCode("plain", "+447400999999").await("DELIVERED");
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        sendToSam(shop, "echo").await("PLANNED");

        assertThat(typesAndStates(SAM + "/deliveries?limit=1"))
                .containsExactly("echo PLANNED", "note DELIVERED", "echo DELIVERED");
        assertThat(typesAndStates("/v1/deliveries?limit=1"))
                .containsExactly("echo PLANNED", "plain DELIVERED", "note DELIVERED", "echo DELIVERED");
        for (String list : List.of(SAM + "/deliveries?", "/v1/deliveries?")) {
            assertThat(typesAndStates(list + "channel=inbox")).containsExactly("note DELIVERED");
            assertThat(typesAndStates(list + "state=PLANNED")).containsExactly("echo PLANNED");
            assertThat(typesAndStates(list + "notification_type=echo&provider=twilio"))
                    .containsExactly("echo DELIVERED");
            assertThat(typesAndStates(list + "notification_type=echo&since=" + between))
                    .containsExactly("echo PLANNED");
        }
        assertThat(shop.get("/v1/deliveries?state=lost").errors())
                .singleElement()
                .asString()
                .startsWith("state");
        assertThat(Api.tenant(hub.url(), "sender-key").get(SAM + "/deliveries").status())
                .isEqualTo(403);
    }

    @Test
    void pagesThroughCampaignsMissNothingAndRepeatNothing() {
        for (int campaign = 0; campaign < 2; campaign++) {
            String audience =
                    shop.audienceOf("phone,firstName\n" + String.join(",Sam\n", phones(campaign * 100, 23)) + ",Sam\n");
            shop.send("{'notification_type': 'offer', 'audience_id': '" + audience + "'}")
                    .awaitAll("DELIVERED", 23);
        }

        assertThat(all("/v1/deliveries?limit=5"))
                .map(entry -> entry.path("delivery_id").asString())
                .hasSize(46)
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void theFirstPageFindsWhatIsRareBehindMoreDeliveriesThanItLooksThrough() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        shop.send("{'notification_type': 'echo', 'template_params': {'text': 'Hi'}, 'recipients': ['nobody']}")
                .await("SUPPRESSED no_address");
        Sent newest = sendToSam(shop, "note").await("DELIVERED");
        hub.bean(JdbcClient.class)
                .sql("""
                        WITH ids AS (SELECT n, (left(:id, 24) || lpad(to_hex(n), 12, '0'))::uuid AS id FROM generate_series(0, 29999) AS n),
                        copies AS (
                            INSERT INTO delivery
                            SELECT (jsonb_populate_record(original, jsonb_build_object('id', ids.id))).*
                            FROM ids, delivery AS original WHERE notification_id = :notification::uuid)
                        INSERT INTO delivery_range (tenant, notification_id, first_id, last_id, type, traffic_class, channels)
                        SELECT 'shop', :notification::uuid, min(id::text)::uuid, max(id::text)::uuid, 'note', 'normal', 'inbox'
                        FROM ids GROUP BY n / 2000
                        """)
                .param("id", Ids.lowerBound(hub.clock.instant().plusMillis(1)).toString())
                .param("notification", newest.id())
                .update();

        assertThat(List.of(
                        "notification_type=plain",
                        "provider=twilio",
                        "channel=sms&state=DELIVERED",
                        "state=SUPPRESSED"))
                .map(filter -> shop.get("/v1/deliveries?" + filter).at("/data/0/notification_type"))
                .containsExactly("plain", "plain", "plain", "echo");
        assertThat(shop.get("/v1/deliveries?state=PLANNED")
                        .json()
                        .path("next_cursor")
                        .isNull())
                .isTrue();
    }

    @Test
    void anExportHoldsAllThatIsKeptOfTheUserAndNothingOfAnother() {
        sendToSam(shop, "note").await("DELIVERED");
        sendToSam(hub.as("other"), "note").await("DELIVERED");
        shop.given("PUT", "/v1/topics/bikes/subscribers/sam", "");
        shop.given("POST", "/v1/consents", "{'email': '" + EMAIL + "', 'granted': false, 'source': 'checkout'}");
        Shipped.send(shop, "1ZX00T570300004219", ", 'user_id': 'sam'");
        Shipped.send(hub.as("other"), "1ZX00T570300004219", ", 'user_id': 'sam'");

        JsonNode export = shop.get(SAM + "/export").json();

        assertThat(export.at("/profile/phone").asString()).isEqualTo(PHONE);
        assertThat(List.of("consents", "deliveries", "inbox", "shipments", "topics"))
                .allSatisfy(part -> assertThat(export.path(part)).as(part).hasSize(1));
        assertThat(shop.get("/v1/users/nobody/export").json().path("deliveries").isEmpty())
                .isTrue();
    }

    @Test
    void aPatchChangesOnlyWhatItNames() {
        shop.given(
                "PATCH",
                SAM,
                "{'quiet_hours': {'start': '22:00', 'end': '07:00'}, 'attributes': {'plan': 'free', 'seats': 3, 'vip': true}}");

        Api.Answer patched =
                shop.patch(SAM, "{'email': null, 'locale': 'German', 'attributes': {'plan': 'team', 'vip': null}}");

        assertThat(patched.json()).isEqualTo(shop.get(SAM).json());
        assertThat(List.of("/phone", "/locale", "/quiet_hours/start"))
                .map(patched::at)
                .containsExactly(PHONE, "de", "22:00");
        assertThat(patched.json().path("email").isNull()).isTrue();
        assertThat(patched.json().path("attributes")).hasToString("{\"plan\":\"team\",\"seats\":\"3\"}");
    }

    @Test
    void aBadAttributeIsRefusedByNameAndChangesNothing() {
        Api.Answer answer =
                shop.patch(SAM, "{'locale': 'de', 'attributes': {'bio': '" + "x".repeat(2_001) + "', 'tags': ['a']}}");

        assertThat(answer.errors())
                .map(error -> error.split("[ :]", 2)[0])
                .containsExactlyInAnyOrder("attributes.bio", "attributes.tags");
        assertThat(shop.get(SAM).json().path("locale").isNull()).isTrue();
    }
}
