package dev.barid.simulator.aftership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.tracking.TrackingFixture;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AfterShipPushTest extends TrackingFixture {
    @Test
    void theSignatureIsAnHmacOfTheBody() {
        String body = """
                {"event_id":"00000000-0000-4000-8000-000000000001","event":"tracking_update",\
                "is_tracking_first_tag":true,"msg":{"id":"abc123","tracking_number":"1ZX00T570300004219",\
                "slug":"ups","tag":"Delivered","subtag":"Delivered_001","title":"Скопје-1"},"ts":1772759560}""";

        assertThat(AfterShipSimulator.signatureOf(body, "example-secret-0001"))
                .isEqualTo("hoDs0KDz9W5D4WQUNRXdCS9DcdumsZ/pPv8f3fFoEIo=");
    }

    @Test
    void everyScanPushesTheWholeTrackingAndDeliveryEndsIt() {
        create(UPS);
        clock.advance(Duration.ofMinutes(1));

        afterShip.scan(UPS, Stage.IN_TRANSIT, START.minusSeconds(2));
        afterShip.scan(UPS, Stage.IN_TRANSIT, START.minusSeconds(1));
        afterShip.scan(UPS, Stage.DELIVERED, START);

        List<JsonNode> pushes = awaitPushes(3);
        JsonNode last = pushes.get(2).path("msg");
        assertThat(pushes)
                .extracting(push -> push.path("is_tracking_first_tag").asBoolean())
                .containsExactly(true, false, true);
        assertThat(pushes)
                .extracting(push -> push.at("/msg/active").asBoolean())
                .containsExactly(true, true, false);
        assertThat(last.path("checkpoints").findValuesAsString("tag"))
                .containsExactly("InTransit", "InTransit", "Delivered");
        assertThat(last.at("/checkpoints/2/checkpoint_time").asString()).isEqualTo("2026-01-01T22:04:05-05:00");
        assertThat(last.path("updated_at").asString()).isEqualTo("2026-01-02T03:05:05+00:00");
        assertThat(hub.posts)
                .allSatisfy(post -> assertThat(post.headers().getFirst("aftership-hmac-sha256"))
                        .isEqualTo(
                                AfterShipSimulator.signatureOf(post.body(), TestSimulator.AFTERSHIP_WEBHOOK_SECRET)));
    }

    @Test
    void aPushIsRepeatedUnchangedUntilAnySuccess() {
        hub.answerFirstWith(500, 302, 204);
        create(UPS);

        afterShip.scan(UPS, Stage.RETURNED, START);
        afterShip.expire(UPS);

        List<JsonNode> pushes = awaitPushes(4);
        assertThat(pushes.subList(0, 3)).containsOnly(pushes.get(0));
        assertThat(pushes.get(3).at("/msg/active").asBoolean()).isFalse();
        assertThat(pushes.get(3).at("/msg/subtag").asString()).isEqualTo("Exception_011");
    }
}
