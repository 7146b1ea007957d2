package dev.barid.ratelimit;

import static dev.barid.ratelimit.BudgetSimulation.BACKLOG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Rate;
import dev.barid.ratelimit.BudgetSimulation.Made;
import dev.barid.ratelimit.BudgetSimulation.Node;
import dev.barid.testing.Mutations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BudgetPropertiesTest {
    /** Of the provider's limit. The margin for calls on their way takes most of the rest. */
    private static final double USED = 0.93;

    /** What the start and the end of a run can cost a class. */
    private static final int EDGES = 2;

    private static final int CALLS_A_RUN = 400;

    /** Any shares that a provider's file may give, and up to four nodes with work of any of the classes. */
    private record Scene(AccountLimits limits, List<Map<TrafficClass, Double>> loads) {
        static Scene of(Random random, Duration window, List<Rate> allowances) {
            List<TrafficClass> classes = random.nextInt(4) == 0 ? TrafficClass.OF_TRACKING : TrafficClass.OF_MESSAGES;
            var rate = new Rate((int) (3 * Math.pow(1_000, random.nextDouble()) * window.toSeconds()), window);
            var loads = new ArrayList<Map<TrafficClass, Double>>();
            for (int nodes = random.nextInt(1, 5); nodes > 0; nodes--) {
                var load = new EnumMap<TrafficClass, Double>(TrafficClass.class);
                classes.forEach(each ->
                        load.put(each, Mutations.oneOf(random, 0.0, random.nextDouble(rate.perSecond()) / 2, BACKLOG)));
                loads.add(load);
            }
            loads.get(0).put(classes.get(random.nextInt(classes.size())), BACKLOG);
            return new Scene(new AccountLimits("tested", rate, 10_000, allowances, sharesOf(random, classes)), loads);
        }

        private static Map<TrafficClass, ClassShare> sharesOf(Random random, List<TrafficClass> classes) {
            var inAnyOrder = new ArrayList<>(classes);
            Collections.shuffle(inAnyOrder, random);
            var shares = new EnumMap<TrafficClass, ClassShare>(TrafficClass.class);
            int left = 100;
            for (TrafficClass trafficClass : inAnyOrder) {
                int reserved = Mutations.oneOf(random, 0, left / 3, random.nextInt(left + 1), random.nextInt(left + 1));
                int ceiling = random.nextBoolean() ? 100 : random.nextInt(Math.max(1, reserved), 101);
                shares.put(trafficClass, new ClassShare(reserved / 100.0, ceiling / 100.0));
                left -= reserved;
            }
            return shares;
        }

        int seconds() {
            return Math.max(3 * (int) limits.rate().window().toSeconds(), (int)
                    (CALLS_A_RUN / limits.rate().perSecond()));
        }

        double allowed() {
            return limits.rate().perSecond() * seconds();
        }

        List<TrafficClass> backlogged() {
            return limits.classes().stream()
                    .filter(each -> loads.stream().anyMatch(load -> Double.isInfinite(load.get(each))))
                    .toList();
        }

        List<Made> run() {
            return new BudgetSimulation(limits, loads.stream().map(Node::new).toList()).run(seconds());
        }
    }

    private static long[] timesOf(List<Made> calls, List<TrafficClass> classes) {
        return calls.stream()
                .filter(call -> classes.contains(call.trafficClass()))
                .mapToLong(Made::time)
                .sorted()
                .toArray();
    }

    /** A window holds more than n calls exactly if some call and the nth after it are less than a window apart. */
    private static boolean exceeds(long[] times, int limit, long window) {
        return IntStream.range(limit, times.length).anyMatch(last -> times[last] - times[last - limit] < window);
    }

    @Property(tries = 40, seed = "1")
    void noWindowHoldsMoreThanTheLimitAnAllowanceOrACeiling(@ForAll Random random) {
        var allowance = new Rate(random.nextInt(20, 2_000), Duration.ofSeconds(random.nextInt(2, 20)));
        Scene scene = Scene.of(
                random,
                Duration.ofSeconds(Mutations.oneOf(random, 1, 1, 2)),
                random.nextBoolean() ? List.of(allowance) : List.of());
        AccountLimits limits = scene.limits();
        Rate rate = limits.rate();

        List<Made> calls = scene.run();

        long[] all = timesOf(calls, limits.classes());
        assertThat(exceeds(all, rate.limit(), rate.window().toNanos() + BudgetSimulation.networkMargin(limits)))
                .as("the rate of %s", scene)
                .isFalse();
        assertThat(limits.allowances())
                .as("%s", scene)
                .noneMatch(each -> exceeds(all, each.limit(), each.window().toNanos()));
        // A ceiling is seldom a whole number of calls, and a class may make up for one that it missed.
        assertThat(limits.classes())
                .as("the ceilings of %s", scene)
                .noneMatch(each -> exceeds(
                        timesOf(calls, List.of(each)),
                        (int) Math.ceil(limits.share(each).ceiling() * (rate.limit() + 1)),
                        rate.window().toNanos()));
    }

    @Property(tries = 60, seed = "2")
    void capacityIsNotIdleWhileWorkWaitsThatItsCeilingAllows(@ForAll Random random) {
        Scene scene = Scene.of(random, Duration.ofSeconds(1), List.of());
        double usable = scene.backlogged().stream()
                .mapToDouble(each -> scene.limits().share(each).ceiling())
                .sum();

        double made = scene.run().size();

        assertThat(made).as("%s", scene).isGreaterThanOrEqualTo(USED * Math.min(1, usable) * scene.allowed() - EDGES);
    }

    @Property(tries = 60, seed = "3")
    void everyClassWithABacklogGetsItsReserve(@ForAll Random random) {
        Scene scene = Scene.of(random, Duration.ofSeconds(1), List.of());

        List<Made> calls = scene.run();

        for (TrafficClass each : scene.backlogged()) {
            double reserve = scene.limits().share(each).reserved() * scene.allowed();
            assertThat((double) timesOf(calls, List.of(each)).length)
                    .as("%s in %s", each, scene)
                    .isGreaterThanOrEqualTo(USED * reserve - EDGES);
        }
    }
}
