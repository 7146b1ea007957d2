package dev.barid.simulator.track17;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.FaultGate;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.simulator.core.tracking.TrackingFixture;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Track17FaultsTest extends TrackingFixture {
    @Test
    void oneStrictWindowCoversAllEndpoints() {
        track17.setFaults(Faults.NONE.withRateLimit(2).withRetryAfter("7"));
        call("getquota", "[]");
        clock.advance(Duration.ofMillis(999));
        call("gettracklist", "{}");
        HttpResponse<String> refused = call("register", records(UPS));
        clock.advance(Duration.ofMillis(1));
        call("getquota", "[]");
        call("getquota", "[]");

        assertThat(track17.calls()).extracting(TrackingCall::status).containsExactly(200, 200, 429, 200, 429);
        assertThat(refused.body()).isEqualTo("Too Many Requests");
        assertThat(refused.headers().firstValue("Retry-After")).hasValue("7");
        assertThat(track17.charges()).isZero();
    }

    @Test
    void aRefusedCallIsLoggedAndRegistersNothing() {
        start(to17track("register", records(UPS)).setHeader("17token", "wrong")).join();
        call("enrol", records(UPS));
        for (Faults faults : List.of(
                Faults.NONE.withRefusedLogin(true),
                Faults.NONE.withServerError(503),
                Faults.NONE.withThrottledShare(1))) {
            track17.setFaults(faults);
            call("register", records(UPS));
        }

        assertThat(track17.calls()).extracting(TrackingCall::status).containsExactly(401, 404, 401, 503, 429);
        assertThat(track17.charges()).isZero();
    }

    @Test
    void aHangingCallTakesEffectAndAResetDropsBoth() {
        track17.setFaults(Faults.NONE.withHang(true));
        var reply = start(to17track("register", records(UPS)));
        soon().untilAsserted(() -> assertThat(track17.calls())
                .containsExactly(new TrackingCall(START, "register", List.of(UPS), 0, List.of(UPS))));

        track17.reset();

        assertThatThrownBy(reply::join).hasCauseInstanceOf(IOException.class);
        assertThat(track17.charges()).isZero();
        assertThat(track17.isTracking(UPS)).isFalse();
    }

    @Test
    void jitterPassesBeforeACallArrives() throws IOException {
        Faults faults = Faults.NONE.withJitter(Duration.ofMillis(400));
        simulator.close();
        simulator = TestSimulator.start(0, 0);
        simulator.track17().setFaults(faults);
        Instant sent = Instant.now();

        register(UPS);

        assertThat(simulator.track17().calls().get(0).at())
                .isAfterOrEqualTo(sent.plus(jitters(faults).get(0)));
    }

    @Test
    void jitterStaysWithinItsSpanAndRepeatsOnEveryRun() {
        Faults faults = Faults.NONE.withJitter(Duration.ofMillis(50));

        assertThat(jitters(faults))
                .isEqualTo(jitters(faults))
                .doesNotHaveDuplicates()
                .allSatisfy(wait -> assertThat(wait).isBetween(Duration.ZERO, faults.jitter()));
    }

    private List<Duration> jitters(Faults faults) {
        var gate = new FaultGate(clock);
        gate.setFaults(faults);
        return Stream.generate(gate::nextJitter).limit(100).toList();
    }
}
