package dev.barid.api.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AdminApiTest extends HubTest {
    private final Api admin = hub.admin();

    private JsonNode lane(String name) {
        return admin.get("/admin/v1/lanes")
                .json()
                .path("data")
                .valueStream()
                .filter(lane -> lane.path("lane").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void operatorsPathsNeedALoginAndExistOnlyOnTheManagementPort() {
        var anybody = new Api(hub.managementUrl(), "");
        var paths = List.of("/admin/v1/providers", "/admin/v1/dead-letters", "/actuator/health");

        assertThat(paths)
                .extracting(path -> anybody.unchecked("GET", path, "").status())
                .containsOnly(401);
        assertThat(paths)
                .extracting(path -> Api.operator(hub.managementUrl(), "admin", "wrong")
                        .unchecked("GET", path, "")
                        .status())
                .containsOnly(401);
        assertThat(paths)
                .extracting(path -> admin.unchecked("GET", path, "").status())
                .containsOnly(200);
        assertThat(paths)
                .extracting(path -> new Api(hub.url(), admin.authorization())
                        .unchecked("GET", path, "")
                        .status())
                .containsOnly(404);
        assertThat(List.of("liveness", "readiness"))
                .extracting(probe -> anybody.unchecked("GET", "/actuator/health/" + probe, "")
                        .status())
                .containsOnly(200);
        assertThat(admin.unchecked("GET", "/admin/v1/nothing", "").at("/code")).isEqualTo("not_found");
    }

    @Test
    void onlyAnAdminChangesAnythingAndNotFromAnotherSitesPage() {
        Api support = Api.operator(hub.managementUrl(), "support", "support-password");
        String pause = "/admin/v1/providers/twilio/pause";

        assertThat(support.get("/admin/v1/providers").status()).isEqualTo(200);
        assertThat(support.post(pause, "").status()).isEqualTo(403);
        assertThat(admin.postExactly(pause, "", "Origin", "https://elsewhere.example")
                        .status())
                .isEqualTo(403);
        assertThat(hub.count("hold")).isZero();
    }

    @Test
    void aPausedAccountsWorkWaitsUntilAnOperatorResumesIt() {
        Api.Answer paused = admin.post("/admin/v1/providers/twilio/pause", "");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");
        hub.advance(Duration.ofMinutes(10));

        assertThat(List.of(paused.at("/state"), paused.at("/reason"))).containsExactly("PAUSED", "paused by admin");
        assertThat(lane("sms.transactional").path("ready").asInt()).isOne();
        assertThat(lane("sms.transactional").path("oldest_age_seconds").asInt()).isEqualTo(600);
        assertThat(sent.status().path("state").asString()).isEqualTo("RUNNING");
        assertThat(twilio.calls()).isEmpty();

        assertThat(admin.post("/admin/v1/providers/twilio/resume", "").at("/state"))
                .isEqualTo("ACTIVE");
        sent.await("DELIVERED");
    }

    @Test
    void aPauseOfOneTenantsClassStopsOnlyThat() {
        admin.post("/admin/v1/pause", "{'tenant': 'shop', 'class': 'bulk'}");

        Sent held = shop.sendCode("news", PHONE).await("PLANNED");
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.as("other").sendCode("news", PHONE).await("DELIVERED");

        assertThat(held.states()).containsExactly("PLANNED");
        assertThat(admin.get("/admin/v1/pauses").at("/data/0/tenant")).isEqualTo("shop");
        assertThat(admin.post("/admin/v1/resume", "{'tenant': 'shop'}").json().path("data"))
                .isEmpty();
        held.await("DELIVERED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /pause                 | {}                          | 422
            /pause                 | {'tenant': 'nobody'}        | 422
            /pause                 | {'class': 'urgent'}         | 422
            /providers/nope/pause  | {}                          | 404
            /dead-letters/replay   | {}                          | 422
            /dead-letters/discard  | {'ids': []}                 | 422
            /dead-letters/discard  | {'filter': {'tenat': 'a'}}  | 422
            /dead-letters/discard  | nonsense                    | 400
            """)
    void aCommandThatIsUnclearDoesNothing(String path, String body, int status) {
        assertThat(admin.post("/admin/v1" + path, body).status()).isEqualTo(status);
        assertThat(hub.count("hold")).isZero();
    }
}
