package dev.barid.simulator.track17;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.simulator.core.tracking.TrackingFixture;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class Track17RegisterTest extends TrackingFixture {
    @ParameterizedTest
    @CsvSource({"1ZX00T570300004219, 100002", "LZ000000014CN, 3011", "9400100000000000000000, 21051"})
    void theCarrierIsDetectedFromTheShapeOfTheNumber(String number, int carrier) {
        assertThat(register(number).at("/accepted/0/carrier").asInt()).isEqualTo(carrier);
        assertThat(track17.isTracking(number)).isTrue();
        assertThat(track17.calls())
                .containsExactly(new TrackingCall(START, "register", List.of(number), 200, List.of(number)));
    }

    @Test
    void eachPairOfNumberAndCarrierIsChargedOnceUntilItIsDeleted() {
        register(UPS);
        assertThat(rejection(register(UPS))).isEqualTo(-18019901);
        data("register", "[{'number':'" + UPS + "','carrier':100003}]");
        assertThat(track17.chargesFor(UPS)).isEqualTo(2);

        assertThat(data("deletetrack", records(UPS)).path("accepted")).hasSize(2);
        assertThat(track17.isTracking(UPS)).isFalse();
        register(UPS);

        assertThat(track17.chargesFor(UPS)).isEqualTo(3);
        assertThat(track17.charges()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                          | -18010010
            {'number':'1234'}                           | -18010012
            {'number':{}}                               | -18010012
            {'number':'BADFORMAT1'}                     | -18010012
            {'number':'PARCEL1','tag':[]}               | -18010011
            {'number':'PARCEL1','carrier':7}            | -18019910
            {'number':'PARCEL1','auto_detection':false} | -18019903
            {'number':'1Z999','final_carrier':21051}    | -18010016
            {'number':'NOCARRIER1'}                     | -18019903
            {'number':'NEEDSZIP1'}                      | -18010019
            {'number':'FLAKY1'}                         | -18010003
            """)
    void aBadRecordIsRejectedFreeOfChargeAndSparesItsBatch(String record, int code) {
        JsonNode data = data("register", "[" + record + ",{'number':'GOOD1','tag':'shp-7'}]");

        assertThat(rejection(data)).isEqualTo(code);
        assertThat(data.at("/accepted/0/tag").asString()).isEqualTo("shp-7");
        assertThat(track17.charges()).isEqualTo(1);
    }

    @Test
    void aForcedRejectionEndsWithItsCause() {
        register("NOCARRIER1", "NEEDSZIP1", "FLAKY1");

        JsonNode data = data("register", """
                [{'number':'NOCARRIER1','carrier':3011}, {'number':'NEEDSZIP1','destination_postal_code':'75001'},
                 {'number':'FLAKY1'}]""");

        assertThat(data.path("accepted")).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"POISON1, 200, -18010013", "CRASH1, 500, -18010003"})
    void someNumbersFailTheWholeRequest(String number, int status, int code) {
        HttpResponse<String> reply = call("register", records(UPS, number));

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(json(reply).at("/data/errors/0/code").asInt()).isEqualTo(code);
        assertThat(track17.charges()).isZero();
    }

    @Test
    void aSilentNumberIsRegisteredAndNotMentioned() {
        assertThat(register("SILENT1").findValues("number")).isEmpty();
        assertThat(rejection(register("SILENT1"))).isEqualTo(-18019901);
    }

    @Test
    void aBatchHoldsFortyRecordsAtMost() {
        assertThat(register(parcelNumbers(41)).at("/errors/0/code").asInt()).isEqualTo(-18010014);
        assertThat(register(parcelNumbers(40)).path("accepted")).hasSize(40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[", "[]", "[1]", "{'number':'PARCEL1'}"})
    void aBodyMustBeAnArrayOfRecords(String body) {
        assertThat(data("register", body).at("/errors/0/code").asInt()).isEqualTo(-18010013);
    }

    @Test
    void theAllowanceRunsOutRecordByRecord() {
        track17.setAllowance(1);

        assertThat(rejection(register("PARCEL1", "PARCEL2"))).isEqualTo(-18019908);
        assertThat(rejection(register("PARCEL1"))).isEqualTo(-18019901);
        clock.advance(Duration.ofDays(1));
        assertThat(AnyJson.flatten(data("getquota", "[]")))
                .containsAllEntriesOf(
                        Map.of("quota_total", "1", "quota_used", "1", "quota_remain", "0", "today_used", "0"));
    }

    @Test
    void aNumberIsStoppedWhileTrackedAndRetrackedOnce() {
        assertThat(rejection(data("stoptrack", records(UPS)))).isEqualTo(-18019902);
        register(UPS);
        assertThat(rejection(data("retrack", records(UPS)))).isEqualTo(-18019904);
        data("stoptrack", records(UPS));
        assertThat(rejection(data("stoptrack", records(UPS)))).isEqualTo(-18019906);
        data("retrack", records(UPS));
        assertThat(track17.isTracking(UPS)).isTrue();
        data("stoptrack", records(UPS));
        assertThat(rejection(data("retrack", records(UPS)))).isEqualTo(-18019905);
    }
}
