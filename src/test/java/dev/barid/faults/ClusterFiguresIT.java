package dev.barid.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The figures of three nodes, counted at the simulator. They are timed, so only the profile {@code faults} runs this. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("long")
class ClusterFiguresIT {

    private final AtomicInteger recipients = new AtomicInteger();
    private HubCluster cluster;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        cluster = new HubCluster(folder);
        for (HubNode node : cluster.nodes) {
            new TestHome(node.home).with("catalog/tenants.yaml", "shop: {api_keys: [shop-key], time_zone: UTC}");
        }
        cluster.start();
    }

    @AfterAll
    void stop() throws IOException {
        cluster.close();
    }

    private Sent send(String type, int count) {
        int first = recipients.getAndAdd(count);
        String audience = cluster.shop()
                .audienceOf(IntStream.range(first, first + count)
                        .mapToObj("+44740%07d"::formatted)
                        .collect(joining("\n", "phone\n", "")));
        return cluster.shop()
                .send("{'notification_type': '%s', 'template_params': {'code': '1'}, 'audience_id': '%s'}"
                        .formatted(type, audience));
    }

    private void setLimits(String limits) throws IOException {
        for (HubNode node : cluster.nodes) {
            cluster.setLimits(node, limits);
        }
    }

    private List<Instant> arrivals(String text) {
        return cluster.twilio.calls().stream()
                .filter(call -> call.text().startsWith(text))
                .map(MessageCall::at)
                .sorted()
                .toList();
    }

    private static long count(List<Instant> arrivals, Instant from, Duration span) {
        return arrivals.stream()
                .filter(at -> !at.isBefore(from) && at.isBefore(from.plus(span)))
                .count();
    }

    @Test
    void threeNodesKeepOneLimitAndUseIt() throws Exception {
        setLimits("{rate: 100/s, in_flight: 96}");
        cluster.twilio.setFaults(TestLoad.HEALTHY);
        Sent campaign = send("offer", 6_000);
        Thread.sleep(15_000);
        Instant from = Instant.now();
        Duration span = Duration.ofSeconds(30);
        Thread.sleep(span.toMillis());
        campaign.steer("cancel");

        List<Instant> arrivals = arrivals("Offer");
        double rate = (double) count(arrivals, from, span) / span.toSeconds();
        long fullest = arrivals.stream()
                .filter(from::isBefore)
                .mapToLong(at -> count(arrivals, at, Duration.ofSeconds(1)))
                .max()
                .orElseThrow();
        System.out.printf(
                "Three nodes on an account of 100 a second: %.1f a second, and at most %d in one%n", rate, fullest);
        assertThat(rate).isGreaterThanOrEqualTo(93);
        assertThat(fullest).isLessThanOrEqualTo(100);
    }

    /** Each call takes a second, so what a node holds of the account is its call slots. */
    @Test
    void theOthersTakeOverADeadNodesPart() throws Exception {
        setLimits("{rate: 200/s, in_flight: 60}");
        cluster.twilio.setFaults(TestLoad.HEALTHY.withLatency(Duration.ofSeconds(1)));
        List<Sent> load = List.of(send("offer", 2_000), send("code", 1_000), send("code", 1_000));
        Thread.sleep(15_000);
        Instant killedAt = Instant.now();
        cluster.nodes.get(2).process().kill();
        Thread.sleep(15_000);
        load.forEach(sent -> sent.steer("cancel"));
        cluster.nodes.get(2).launch();
        cluster.nodes.get(2).awaitReady();

        List<Instant> codes = arrivals("Code");
        Duration window = Duration.ofSeconds(5);
        double before = count(codes, killedAt.minus(window), window) / 5.0;
        double between = count(codes, killedAt.plusSeconds(1), Duration.ofSeconds(2)) / 2.0;
        double after = count(codes, killedAt.plusSeconds(4), window) / 5.0;
        System.out.printf(
                "Codes a second: %.1f before a node is killed, %.1f in the next seconds, %.1f from the fourth on%n",
                before, between, after);
        assertThat(after).isGreaterThan(0.9 * before).isGreaterThan(between);
    }
}
