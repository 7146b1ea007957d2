package dev.barid.simulator.core.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrackingControlTest extends TrackingFixture {
    @Test
    void aParcelCanBeFollowedOverHttpAlone() {
        control("PUT", "webhook", "{'url':'" + hub.url() + "&set=1'}");
        control("PUT", "faults", "{'receipts':'held'}");
        control("PUT", "allowance", "{'left':1}");
        register(UPS, "PARCEL1");

        control("POST", "scans", "{'number':'" + UPS + "','stage':'in_transit','at':'2026-01-01T12:00:00+02:00'}");
        control("POST", "scans", "{'number':'" + UPS + "','stage':'DELIVERED'}");
        control("POST", "expire", "{'number':'" + UPS + "'}");
        control("POST", "receipts/release", "");

        assertThat(awaitPushes(3).get(1).at("/data/track_info/tracking").findValuesAsString("time_utc"))
                .containsExactly(START.toString(), "2026-01-01T10:00:00Z");
        assertThat(hub.posts.get(0).target()).hasParameter("set");
        assertThat(json(control("GET", "calls", "")).at("/calls/0/registered").toString())
                .isEqualTo("[\"" + UPS + "\"]");
        control("POST", "reset", "");
        assertThat(json(control("GET", "faults", "")).path("receipts").asString())
                .isEqualTo("in_order");
    }

    @Test
    void aCallHasTheKeysThatTheManualNames() {
        register(UPS);

        assertThat(json(control("GET", "calls", "")).at("/calls/0").propertyNames())
                .containsExactly("at", "endpoint", "numbers", "status", "registered");
    }

    @Test
    void afterShipHasControlsOfItsOwn() {
        start(request("PUT", "/simulator/aftership/allowance", "{'left':0}")).join();

        assertThat(create(UPS).statusCode()).isEqualTo(403);
        assertThat(register(UPS).path("accepted")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POST | scans     | {'number':'PARCEL1','stage':'delivered'}      | 400 | PARCEL1 is not registered
            POST | scans     | {'number':'PARCEL1','stage':'lost'}           | 400 | stage: expected one of
            POST | scans     | {'number':'A','stage':'delivered','at':'now'} | 400 | at: expected a time
            POST | expire    | {'parcel':'PARCEL1'}                          | 400 | the keys are number
            PUT  | allowance | {'left':-1}                                   | 400 | must not be negative
            PUT  | webhook   | {}                                            | 400 | url
            POST | texts     | {}                                            | 404 | POST scans
            """)
    void aWrongRequestIsToldWhy(String method, String path, String body, int status, String reason) {
        HttpResponse<String> reply = control(method, path, body);

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(json(reply).path("error").asString()).contains(reason);
    }

    private HttpResponse<String> control(String method, String path, String body) {
        return start(request(method, "/simulator/17track/" + path, body)).join();
    }
}
