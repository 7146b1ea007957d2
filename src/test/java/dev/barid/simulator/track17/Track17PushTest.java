package dev.barid.simulator.track17;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.simulator.CallbackServer;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.tracking.TrackingFixture;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class Track17PushTest extends TrackingFixture {
    private static final String FAILED_PUSHES = "{'push_status':'Failure','order_by':'PushTimeDesc','page_no':%d}";

    @Test
    void theSignatureHashesTheBodyAndTheKey() {
        String body = "{\"event\":\"TRACKING_STOPPED\",\"data\":{\"number\":\"LZ000471101CN\",\"carrier\":3011,"
                + "\"param\":null,\"tag\":\"Скопје-1\"}}";

        assertThat(Track17Simulator.signatureOf(body, "example-key-0001"))
                .isEqualTo("2c5429167eb36b1d0fbeb3896d92cc519fae3ed6c3bf021e3cba429362082100");
    }

    @Test
    void aScanPushesTheWholeSnapshotThatALookUpShows() {
        assertThat(rejection(data("gettrackinfo", records(UPS)))).isEqualTo(-18019902);
        data("register", "[{'number':'" + UPS + "','tag':'shp-7'}]");
        assertThat(rejection(data("gettrackinfo", records(UPS)))).isEqualTo(-18019909);

        track17.scan(UPS, Stage.IN_TRANSIT, Instant.parse("2026-01-01T10:00:00Z"));
        track17.scan(UPS, Stage.DELIVERED, Instant.parse("2026-01-02T01:00:00Z"));

        JsonNode pushed = awaitPushes(2).get(1).path("data");
        JsonNode leg = pushed.at("/track_info/tracking/providers/0");
        assertThat(pushed.path("tag").asString()).isEqualTo("shp-7");
        assertThat(leg.path("latest_sync_time").asString()).isEqualTo(START.toString());
        assertThat(leg.findValuesAsString("time_iso"))
                .containsExactly("2026-01-01T20:00:00-05:00", "2026-01-01T05:00:00-05:00");
        assertThat(data("gettrackinfo", records(UPS)).at("/accepted/0")).isEqualTo(pushed);
        assertThat(hub.posts)
                .allSatisfy(post -> assertThat(post.headers().getFirst("sign"))
                        .isEqualTo(Track17Simulator.signatureOf(post.body(), TestSimulator.TRACK17_API_KEY)));
    }

    @Test
    void doubledPushesKeepTheOrderOfTheirScans() {
        track17.setFaults(Faults.NONE.withReceipts(ReceiptMode.DOUBLED));

        scanTwice();

        assertThat(pushedStatuses(4)).containsExactly("InTransit", "InTransit", "Delivered", "Delivered");
    }

    @ParameterizedTest
    @CsvSource({"HELD, InTransit, Delivered", "REVERSED, Delivered, InTransit"})
    void heldPushesLeaveInTheOrderThatTheFaultsSayAtRelease(ReceiptMode mode, String first, String second) {
        track17.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        scanTwice();
        assertThat(data("gettracklist", "{}").at("/accepted/0/push_status").asString())
                .isEqualTo("NotPushed");

        track17.setFaults(Faults.NONE.withReceipts(mode));
        track17.releaseHeldPushes();

        assertThat(pushedStatuses(2)).containsExactly(first, second);
    }

    @Test
    void aPushIsGivenUpAfterFourAnswersOtherThan200UntilALaterOneArrives() {
        hub.answerFirstWith(500, 302, 404, 204);
        register(UPS);

        track17.scan(UPS, Stage.IN_TRANSIT, START);
        soon().untilAsserted(() -> assertThat(failedPushes(1).findValuesAsString("push_status_code"))
                .containsExactly("204"));
        assertThat(hub.posts).hasSize(4);

        track17.scan(UPS, Stage.DELIVERED, START);
        soon().untilAsserted(() -> assertThat(failedPushes(1)).isEmpty());
    }

    @Test
    void droppedPushesAreListedNewestFirstFortyToAPage() {
        track17.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        register(UPS);
        for (String number : parcelNumbers(41)) {
            register(number);
            track17.scan(number, Stage.IN_TRANSIT, START);
            clock.advance(Duration.ofSeconds(1));
        }

        assertThat(failedPushes(1).findValuesAsString("number")).hasSize(40).startsWith("PARCEL40");
        assertThat(failedPushes(2).findValuesAsString("push_time")).containsExactly(START.toString());
        assertThat(json(call("gettracklist", FAILED_PUSHES.formatted(1)))
                        .at("/page/page_total")
                        .asInt())
                .isEqualTo(2);
        assertThat(data("gettracklist", "{'number':'PARCEL7,UNKNOWN1'}").findValuesAsString("number"))
                .containsExactly("PARCEL7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "{'push_status':'Lost'}", "{'order_by':'Luck'}", "{'page_no':'1'}", "{'hue':'red'}"})
    void aListRefusesFiltersThatItCannotApply(String filters) {
        assertThat(data("gettracklist", filters).at("/errors/0/code").asInt()).isEqualTo(-18010013);
    }

    @Test
    void anExpiredNumberIsStoppedAndAnnounced() {
        register(UPS);

        track17.expire(UPS);

        assertThat(awaitPushes(1).get(0).path("event").asString()).isEqualTo("TRACKING_STOPPED");
        assertThat(data("gettracklist", "{'tracking_status':'Stopped'}").findValuesAsString("stop_track_reason"))
                .containsExactly("Expired");
    }

    @Test
    void anExactBodyIsPostedOnceToAWebhookThatOutlivesAReset() {
        hub.answerFirstWith(503);
        track17.reset();

        assertThat(track17.post("Скопје \n")).isEqualTo(503);
        assertThat(hub.posts).extracting(CallbackServer.Post::body).containsExactly("Скопје \n");
    }

    @Test
    void aWebhookMustBeSpelledAsLoopback() {
        assertThatThrownBy(() -> track17.postEventsTo(URI.create(hub.urlInDisguise())))
                .hasMessageContaining("loopback");
    }

    private void scanTwice() {
        register(UPS);
        track17.scan(UPS, Stage.IN_TRANSIT, START);
        track17.scan(UPS, Stage.DELIVERED, START);
    }

    private List<String> pushedStatuses(int count) {
        return awaitPushes(count).stream()
                .map(push -> push.at("/data/track_info/latest_status/status").asString())
                .toList();
    }

    private JsonNode failedPushes(int page) {
        return data("gettracklist", FAILED_PUSHES.formatted(page)).path("accepted");
    }
}
