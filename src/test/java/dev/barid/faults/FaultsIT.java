package dev.barid.faults;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Citus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A short run by default. {@code -Dseeds=1-20}, or {@code -Dseeds=7,9} to replay some, plays those seeds' scripts instead. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FaultsIT {

    private static final String SEEDS = System.getProperty("seeds", "");

    private HubCluster cluster;
    private FaultRun run;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        cluster = new HubCluster(folder);
        cluster.start();
        run = new FaultRun(cluster);
    }

    @AfterAll
    void stop() throws IOException {
        cluster.close();
    }

    static Stream<Script> scripts() {
        if (SEEDS.isEmpty()) {
            return Stream.of(Script.of(
                    0, Disturbance.NODE_KILLED, Disturbance.BROKER_FAILED_OVER, Disturbance.DATABASE_CUT_OFF));
        }
        return Stream.of(SEEDS.split(",", -1))
                .map(part -> part.split("-", -1))
                .flatMapToLong(range ->
                        LongStream.rangeClosed(Long.parseLong(range[0]), Long.parseLong(range[range.length - 1])))
                .mapToObj(seed -> Citus.given().isPresent() ? Script.onShards(seed) : Script.of(seed));
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void everyPromiseHolds(Script script) throws Exception {
        // The short run shares the cores with other tests, and a campaign of that size would make its calls late.
        Optional<LargeCampaign> large = SEEDS.isEmpty() ? Optional.empty() : Optional.of(LargeCampaign.start(cluster));
        Evidence evidence = run.play(script);
        var breaches = new ArrayList<>(Checker.check(evidence));
        large.ifPresent(campaign -> breaches.addAll(campaign.check(script)));

        System.out.printf(
                "%s%n  %s, %d calls interrupted, %d shipments, at most %.1f calls ahead of the pace, large campaign %s, %d breaches%n",
                script,
                evidence.reports().values().stream()
                        .flatMap(report -> report.counts().entrySet().stream())
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum, TreeMap::new)),
                evidence.interrupted(),
                evidence.shipments().size(),
                Checker.furthestAhead(evidence.calls().stream().map(MessageCall::at), Checker.SMS_A_SECOND),
                large.map(LargeCampaign::counts).orElse(Map.of()),
                breaches.size());
        assertThat(breaches.stream().limit(20)).as(script.toString()).isEmpty();
        assertThat(evidence.inboxes().values().stream().flatMap(List::stream))
                .as("the load made digests of several events")
                .anyMatch(message -> !message.startsWith("1 "));
        assertThat(evidence.calls())
                .filteredOn(MessageCall::accepted)
                .as("the load reached the provider")
                .hasSizeGreaterThan(500);
    }
}
