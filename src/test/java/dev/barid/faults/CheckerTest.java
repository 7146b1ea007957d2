package dev.barid.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.bench.measure.Arrival;
import dev.barid.infra.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The rules that no guard taken out from outside can break. {@link MissingGuardsIT} has the others. */
class CheckerTest {

    private static final String PHONE = "+447400123456";

    private static List<Checker.Rule> broken(long interrupted, String... statesHeard) {
        var told = new Told();
        told.notifications.add(new Told.Notification("n", List.of(PHONE), null));
        var call = new dev.barid.simulator.core.message.MessageCall(
                Instant.EPOCH, "", PHONE, null, "", null, Map.of(), 201, true, "SM1");
        var report = new Evidence.Report(Map.of("DELIVERED", 1), List.of(event("DELIVERED", statesHeard.length)));
        List<JsonNode> callbacks = IntStream.range(0, statesHeard.length)
                .mapToObj(index -> event(statesHeard[index], index + 1))
                .toList();
        var evidence = new Evidence(
                Script.of(0, Disturbance.NODE_STOPPED),
                told,
                List.of(call),
                List.of(),
                Map.of("n", report),
                Map.of(),
                Map.of(),
                callbacks,
                interrupted,
                Map.of());
        return Checker.check(evidence).stream().map(Checker.Breach::rule).toList();
    }

    private static JsonNode event(String state, int version) {
        return Json.MAPPER.valueToTree(Map.of("delivery_id", "d", "state", state, "version", version));
    }

    @Test
    void aStateMayOnlyMoveOn() {
        assertThat(broken(0, "UNKNOWN", "PROVIDER_ACCEPTED", "DELIVERED")).isEmpty();
        assertThat(broken(0, "DELIVERED", "PROVIDER_ACCEPTED", "DELIVERED"))
                .containsExactly(Checker.Rule.NO_STATE_GOES_BACK);
    }

    @Test
    void anEventThatIsLostDoubledMiscountedOrSentAfterItsCancellationIsABreach() {
        var told = new Told();
        told.events.putAll(Map.of("a", "sam", "b", "sam", "c", "sam"));
        told.cancelledEvents.add("c");
        Function<String, Integer> breaches = inbox -> Checker.check(new Evidence(
                        Script.of(0, Disturbance.NODE_STOPPED),
                        told,
                        List.of(),
                        List.of(),
                        Map.of(),
                        Map.of(),
                        Map.of("sam", List.of(inbox.split(";", -1))),
                        List.of(),
                        0,
                        Map.of()))
                .size();

        assertThat(Stream.of("2 a b", "1 a;1 b").map(breaches)).containsOnly(0);
        assertThat(Stream.of("1 a", "2 a b;1 b", "3 a b", "3 a b c").map(breaches))
                .containsOnly(1);
    }

    @Test
    void anOrderlyStopMayInterruptNoCall() {
        assertThat(broken(1, "DELIVERED")).containsExactly(Checker.Rule.FEW_UNKNOWNS);
    }

    @Test
    void theLargeCampaignIsHeldToTheSameRules() {
        Script calm = Script.of(0, Disturbance.NODE_STOPPED);
        var arrival = new Arrival(0, Arrival.FIRST_AUDIENCE_PHONE, false, true);
        var accepted = List.of(new LargeCampaign.Outcome(2, "PROVIDER_ACCEPTED"));
        var counts = Map.of("PROVIDER_ACCEPTED", 1);

        assertThat(LargeCampaign.check(calm, 1, List.of(arrival), accepted, counts, 0))
                .isEmpty();
        assertThat(Stream.of(
                                LargeCampaign.check(calm, 1, List.of(), accepted, counts, 0),
                                LargeCampaign.check(calm, 2, List.of(arrival), accepted, counts, 0),
                                LargeCampaign.check(calm, 1, List.of(arrival), accepted, Map.of(), 0),
                                LargeCampaign.check(
                                        calm,
                                        1,
                                        List.of(arrival),
                                        List.of(new LargeCampaign.Outcome(2, "UNKNOWN")),
                                        Map.of("UNKNOWN", 1),
                                        1),
                                LargeCampaign.check(calm, 1, Collections.nCopies(4_000, arrival), accepted, counts, 0))
                        .flatMap(List::stream))
                .extracting(Checker.Breach::rule)
                .containsExactly(
                        Checker.Rule.NOTHING_LOST,
                        Checker.Rule.NOTHING_LOST,
                        Checker.Rule.COUNTS_ADD_UP,
                        Checker.Rule.FEW_UNKNOWNS,
                        Checker.Rule.NO_SECOND_CALL,
                        Checker.Rule.LIMITS_KEPT);
    }

    @Test
    void aSeedReplaysItsScriptAndSeventeenInARowHoldEveryFault() {
        assertThat(Script.of(7)).isEqualTo(Script.of(7)).isNotEqualTo(Script.of(22));
        assertThat(IntStream.range(1, 18)
                        .mapToObj(Script::onShards)
                        .flatMap(script -> script.cues().stream())
                        .map(Script.Cue::disturbance))
                .contains(Disturbance.values());
    }
}
