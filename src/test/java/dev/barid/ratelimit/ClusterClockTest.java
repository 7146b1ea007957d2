package dev.barid.ratelimit;

import static dev.barid.ratelimit.SimulatedCluster.MILLISECOND;
import static dev.barid.ratelimit.SimulatedCluster.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barid.ratelimit.ClusterClock.Mark;
import dev.barid.ratelimit.ClusterClock.Reading;
import dev.barid.testing.Mutations;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterClockTest {
    private static final long START = 1_800_000_000L * SECOND;
    private static final long HOUR = 3_600 * SECOND;

    /** A database whose clock can step, half a millisecond away from each node. */
    private static final class World implements ClusterClock.Marks {
        long time = START;
        long step;
        Mark mark = new Mark(START, START, START);

        ClusterClock start(long hostError) {
            long bootedAt = time - 12_345;
            return new ClusterClock(this, () -> time - bootedAt, () -> time + hostError);
        }

        @Override
        public Reading read() {
            time += MILLISECOND / 2;
            var reading = new Reading(mark, time + step);
            time += MILLISECOND / 2;
            return reading;
        }

        @Override
        public Reading exchange(long shared, long host) {
            Reading reading = read();
            mark = new Mark(shared, reading.database(), host);
            return reading;
        }
    }

    @Property(tries = 100, seed = "1")
    void nodesAgreeAndKeepTheTrueRateWhileTheDatabasesClockStepsAndNodesRestart(@ForAll Random random) {
        var world = new World();
        var nodes = new ArrayList<>(List.of(world.start(0), world.start(0), world.start(0)));
        for (int beat = 0; beat < 300; beat++) {
            world.time += random.nextLong(300 * MILLISECOND);
            if (beat % 4 == 0 && random.nextBoolean()) {
                world.step += Mutations.oneOf(random, -HOUR, -SECOND / 10, SECOND / 10, HOUR);
            }
            if (random.nextInt(30) == 0) {
                nodes.set(2, world.start(0));
            }
            nodes.get(beat % 3).synchronize();

            assertThat(nodes.get(0).now() - world.time).isBetween(-3 * MILLISECOND, 0L);
            assertThat(nodes.get(2).now() - world.time).isBetween(-SECOND, 0L);
        }
        for (int beat = 0; beat < 6; beat++) {
            nodes.get(beat % 3).synchronize();
        }

        assertThat(nodes.get(2).now()).isCloseTo(nodes.get(0).now(), within(3 * MILLISECOND));
    }

    @ParameterizedTest
    @ValueSource(ints = {-24, 0, 24})
    void theTimeThatAllNodesWereDownCountsWhateverTheDatabasesClockDid(int stepInHours) {
        var world = new World();
        world.start(0).synchronize();
        world.time += 2 * HOUR;
        world.step = stepInHours * HOUR;

        assertThat(world.start(0).now()).isCloseTo(world.time, within(5 * MILLISECOND));
    }

    @Test
    void whenBothClocksHaveGoneBackTheTimeGoesOnFromWhereItStopped() {
        var world = new World();
        ClusterClock first = world.start(0);
        first.synchronize();
        long stoppedAt = first.now();
        world.step = -HOUR;

        assertThat(world.start(-HOUR).now()).isCloseTo(stoppedAt, within(5 * MILLISECOND));
    }
}
