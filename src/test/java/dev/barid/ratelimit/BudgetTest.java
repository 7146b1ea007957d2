package dev.barid.ratelimit;

import static dev.barid.catalog.TrafficClass.BULK;
import static dev.barid.catalog.TrafficClass.NORMAL;
import static dev.barid.catalog.TrafficClass.TRANSACTIONAL;
import static dev.barid.ratelimit.BudgetSimulation.BACKLOG;
import static dev.barid.ratelimit.BudgetSimulation.SECOND;
import static dev.barid.ratelimit.BudgetSimulation.limits;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.ratelimit.BudgetSimulation.Made;
import dev.barid.ratelimit.BudgetSimulation.Node;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
    private static BudgetSimulation oneNode(AccountLimits limits, Map<TrafficClass, Double> load) {
        return new BudgetSimulation(limits, List.of(new Node(load)));
    }

    /** Each class on a node of its own, where only the budget's row can rank them, or all on one. */
    private static BudgetSimulation spread(boolean apart, AccountLimits limits, Map<TrafficClass, Double> load) {
        return apart
                ? new BudgetSimulation(
                        limits,
                        new TreeMap<>(load)
                                .descendingMap().entrySet().stream()
                                        .map(stream -> new Node(Map.ofEntries(stream)))
                                        .toList())
                : oneNode(limits, load);
    }

    private static double perSecond(List<Made> calls, int seconds, Predicate<Made> kind) {
        return calls.stream().filter(kind).count() / (double) seconds;
    }

    private static Predicate<Made> of(TrafficClass trafficClass) {
        return call -> call.trafficClass() == trafficClass;
    }

    private static int fullestWindow(List<Made> calls, long window) {
        long[] times = calls.stream().mapToLong(Made::time).sorted().toArray();
        int fullest = 0;
        for (int first = 0, last = 0; last < times.length; last++) {
            while (times[last] - times[first] >= window) {
                first++;
            }
            fullest = Math.max(fullest, last - first + 1);
        }
        return fullest;
    }

    @Provide
    Arbitrary<List<Map<TrafficClass, Double>>> loads() {
        return Arbitraries.maps(Arbitraries.of(TrafficClass.OF_MESSAGES), Arbitraries.of(0.5, 20.0, 400.0, BACKLOG))
                .ofMinSize(1)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }

    @Provide
    Arbitrary<Integer> rates() {
        return Arbitraries.of(1, 3, 50, 100, 1_000, 10_000);
    }

    @Property(tries = 60, seed = "1")
    void noWindowHoldsMoreThanTheLimitEvenWhenTheNetworkTakesAllOfItsMargin(
            @ForAll("rates") int rate, @ForAll("loads") List<Map<TrafficClass, Double>> loads) {
        var simulation = new BudgetSimulation(
                limits(rate + "/s"), loads.stream().map(Node::new).toList());

        assertThat(fullestWindow(simulation.run(4), SECOND + BudgetSimulation.networkMargin(limits(rate + "/s"))))
                .isLessThanOrEqualTo(rate);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100, 10_000, 50_000})
    void idleCapacityIsLentToBulk(int rate) {
        List<Made> calls = oneNode(limits(rate + "/s"), Map.of(BULK, BACKLOG)).run(20);

        assertThat(perSecond(calls, 20, of(BULK))).isGreaterThanOrEqualTo(0.95 * rate);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatWasLentIsTakenBackAtOnce(boolean apart) {
        BudgetSimulation simulation =
                spread(apart, limits("100/s"), Map.of(BULK, BACKLOG, NORMAL, BACKLOG, TRANSACTIONAL, 30.0));

        List<Made> calls = simulation.run(60);

        assertThat(calls.stream().filter(of(TRANSACTIONAL)))
                .hasSizeGreaterThan(1_700)
                .allMatch(call -> call.waited() < SECOND / 5);
        assertThat(perSecond(calls, 60, any -> true)).isGreaterThan(95);
        assertThat(simulation.reachedCeiling()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "1, true", "100, false", "100, true", "10000, false", "10000, true"})
    void aTransactionalFloodStopsAtItsCeilingAndTheOtherClassesKeepTheirReserves(int rate, boolean apart) {
        int seconds = Math.max(5, 1_000 / rate);
        BudgetSimulation simulation =
                spread(apart, limits(rate + "/s"), Map.of(BULK, BACKLOG, NORMAL, BACKLOG, TRANSACTIONAL, BACKLOG));

        List<Made> calls = simulation.run(seconds);

        assertThat(perSecond(calls, seconds, of(TRANSACTIONAL)) / rate).isBetween(0.75, 0.8);
        assertThat(perSecond(calls, seconds, of(NORMAL)) / rate).isGreaterThan(0.093);
        assertThat(perSecond(calls, seconds, of(BULK)) / rate).isGreaterThan(0.046);
        assertThat(simulation.reachedCeiling()).isTrue();
    }

    @Test
    void aCeilingHoldsWithNobodyElseThere() {
        List<Made> calls =
                oneNode(limits("100/s"), Map.of(TRANSACTIONAL, BACKLOG)).run(20);

        assertThat(perSecond(calls, 20, any -> true)).isBetween(75.0, 80.0);
        assertThat(fullestWindow(calls, SECOND)).isLessThanOrEqualTo(80);
    }

    @Test
    void strayRefusalsCostLittleMoreThanThemselves() {
        BudgetSimulation simulation = oneNode(limits("100/s"), Map.of(BULK, BACKLOG));
        simulation.strayShare = 0.05;
        simulation.retryAfter = Duration.ofSeconds(1);

        assertThat(perSecond(simulation.run(300), 300, call -> !call.refused())).isGreaterThan(88);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aLowerTrueLimitIsFoundAndLeftBehindWhenItIsLifted(int retryAfter) {
        BudgetSimulation simulation = oneNode(limits("100/s"), Map.of(BULK, BACKLOG));
        simulation.trueLimit = 50;
        simulation.retryAfter = Duration.ofSeconds(retryAfter);
        simulation.run(5);

        List<Made> settled = simulation.run(120);
        simulation.trueLimit = Integer.MAX_VALUE;
        simulation.run(45);

        assertThat(perSecond(settled, 120, call -> !call.refused())).isGreaterThanOrEqualTo(45);
        assertThat(settled.stream().filter(Made::refused)).hasSizeLessThan(settled.size() / 10);
        assertThat(perSecond(simulation.run(5), 5, any -> true)).isGreaterThan(95);
    }

    @Test
    void strayRefusalsDoNotSlowAnAccountOfThirteenThousandASecond() {
        BudgetSimulation simulation = oneNode(limits("13000/s"), Map.of(BULK, BACKLOG));
        simulation.strayShare = 0.05;
        simulation.retryAfter = Duration.ofSeconds(1);

        assertThat(perSecond(simulation.run(20), 20, any -> true)).isGreaterThan(0.95 * 13_000);
    }

    @Test
    void aRealLimitsRetryAfterHoldsAllButTransactionalWork() {
        BudgetSimulation simulation = oneNode(limits("3/s"), Map.of(BULK, BACKLOG, TRANSACTIONAL, 1.0));
        simulation.retryAfter = Duration.ofSeconds(30);
        simulation.strayShare = 1;
        simulation.run(1);
        simulation.strayShare = 0;

        assertThat(simulation.run(28)).isNotEmpty().allMatch(of(TRANSACTIONAL));
        assertThat(simulation.run(10)).anyMatch(of(BULK));
    }

    @Test
    void noWindowHoldsMoreThanAnAllowanceAndACampaignCannotSpendTheOthersPart() {
        var load = new HashMap<>(Map.of(BULK, BACKLOG, TRANSACTIONAL, 0.0));
        BudgetSimulation simulation = oneNode(limits("100/s", "1000/m"), load);

        List<Made> campaignAlone = simulation.run(30);
        load.put(TRANSACTIONAL, BACKLOG);
        List<Made> afterwards = simulation.run(25);
        simulation.run(200);

        assertThat(campaignAlone).hasSize(600);
        assertThat(afterwards).hasSize(400).allMatch(of(TRANSACTIONAL));
        assertThat(fullestWindow(simulation.calls, 60 * SECOND)).isLessThanOrEqualTo(1_000);
        assertThat(simulation.calls).hasSizeGreaterThan(3_500);
    }

    @ParameterizedTest
    @CsvSource({"256, 153", "8, 5", "2, 1", "1, 1"})
    void bulkLeavesTheReservedCallSlotsFree(int total, int forBulk) {
        var slots = BudgetSimulation.slots(total);

        assertThat(slots.free(BULK)).isEqualTo(forBulk);
        slots.take(BULK, forBulk);

        assertThat(slots.free(BULK)).isZero();
        assertThat(slots.free(TRANSACTIONAL)).isEqualTo(total == 1 ? 0 : Math.max(1, Math.round(0.3 * total)));
    }
}
