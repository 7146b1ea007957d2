package dev.barid.catalog.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.queue.retry.Backoff;
import java.time.Duration;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClassDefaultsTest {
    @ParameterizedTest
    @EnumSource(names = {"TRANSACTIONAL", "NORMAL", "BULK"})
    void everyClassOutlastsAnOutageOfSixHours(TrafficClass trafficClass) {
        ClassDefaults defaults = ClassDefaults.of(trafficClass);
        var random = new Random(1);

        Stream<Duration> lives = Stream.generate(() -> IntStream.range(1, defaults.maxAttempts())
                .mapToObj(tries -> Backoff.of(trafficClass).after(tries, defaults.ttl(), random))
                .reduce(Duration.ZERO, Duration::plus));

        assertThat(Stream.concat(lives.limit(200), Stream.of(defaults.ttl()))).allMatch(life -> life.toHours() >= 6);
    }
}
