package dev.barid.bench.rig;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.bench.measure.Arrival;
import dev.barid.bench.measure.Arrivals;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.cli.client.HubClient;
import dev.barid.infra.EnumNames;
import dev.barid.infra.metrics.SerialStages;
import dev.barid.simulator.core.faults.Faults;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** What a scenario works with: a hub, its two tenants, and the provider behind their account. */
public final class Rig {
    private static final Duration FINISH_TIMEOUT = Duration.ofSeconds(20);

    private final BenchAccount account;
    private final BenchHome home;
    private final HubProcess hub;
    private final BenchEnvironment environment;
    private final LoadGenerator tenant;
    private final LoadGenerator otherTenant;
    private final HubClient operator;

    Rig(BenchAccount account, BenchHome home, HubProcess hub, BenchEnvironment environment) {
        this.account = account;
        this.home = home;
        this.hub = hub;
        this.environment = environment;
        this.tenant = LoadGenerator.byRest(hub, home.keyOf(BenchHome.TENANT), environment.loadLoop());
        this.otherTenant = LoadGenerator.byRest(hub, home.keyOf(BenchHome.OTHER_TENANT), environment.loadLoop());
        this.operator = hub.operator();
    }

    public BenchHome home() {
        return home;
    }

    public HubProcess hub() {
        return hub;
    }

    public BenchAccount account() {
        return account;
    }

    public BenchEnvironment environment() {
        return environment;
    }

    public LoadGenerator tenant() {
        return tenant;
    }

    public LoadGenerator otherTenant() {
        return otherTenant;
    }

    /** Connects as the first tenant. */
    public JmsLoad connectByJms() {
        return new JmsLoad(hub.brokerPort(), BenchHome.TENANT, home.keyOf(BenchHome.TENANT));
    }

    public void addTrackingAccount() throws IOException {
        var tracking = new BenchAccount(BenchAccount.Kind.TRACK17, 3, 3);
        Files.writeString(home.home().providers().resolve("tracking.yaml"), tracking.accountFile(environment));
        operator.post("/admin/v1/reload", Map.of());
    }

    /** Reads a page of the console, or a list of the first tenant's. */
    @CanIgnoreReturnValue
    public String read(String path) {
        return (path.startsWith("/v1/") ? hub.tenant(home.keyOf(BenchHome.TENANT)) : operator).text(path);
    }

    /** Returns the path of the results. */
    public String search(String text) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(operator.url().resolve("/console/search?text=" + HubClient.escape(text)))
                .header("Authorization", operator.authorization().value())
                .POST(HttpRequest.BodyPublishers.noBody());
        return HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.discarding())
                .headers()
                .firstValue("Location")
                .orElseThrow();
    }

    public void setFaults(Faults faults) {
        account.setFaults(environment, faults);
    }

    /** Waits until the provider has accepted all these messages, or for {@code seconds} at most. */
    public Latencies awaitArrival(Map<Long, Instant> due, int seconds) throws InterruptedException {
        var awaited = new HashSet<>(due.keySet());
        var seen = new AtomicInteger();
        // Each poll reads only what is new, as a million arrivals would take a core from the hub.
        FixedRate.await(
                () -> {
                    List<Arrival> all = environment.recorder().all();
                    all.subList(seen.getAndSet(all.size()), all.size()).stream()
                            .filter(Arrival::accepted)
                            .forEach(arrival -> awaited.remove(arrival.phone()));
                    return awaited.isEmpty();
                },
                Duration.ofSeconds(seconds));
        return Latencies.of(due, timesOf(due.keySet()));
    }

    /** Waits until the provider has accepted as many messages as the hub has acknowledged. */
    public void awaitAllAcknowledged(Duration timeout) throws InterruptedException {
        FixedRate.await(() -> environment.recorder().accepted() >= acknowledged(), timeout);
    }

    private long acknowledged() {
        return tenant.acknowledged() + otherTenant.acknowledged();
    }

    private Map<Long, Instant> timesOf(Set<Long> phones) {
        return new Arrivals(environment.recorder().all(), Instant.EPOCH, Instant.now()).timesOf(phones);
    }

    public int missing(Map<Long, Instant> due) {
        return due.size() - timesOf(due.keySet()).size();
    }

    public Arrivals watch(int seconds) throws InterruptedException {
        Instant from = Instant.now();
        TimeUnit.SECONDS.sleep(seconds);
        return since(from);
    }

    public Arrivals since(Instant from) {
        return environment.recorder().since(from);
    }

    public Arrivals wholeRun() {
        return since(Instant.EPOCH);
    }

    /** Checks the rate limit, with 5% allowed for jitter on a machine that also runs the provider. */
    public Figure limitKept() {
        return Figure.atMost(
                "most calls in any one second", wholeRun().maxInAnySecond(), Math.floor(1.05 * account.rate()));
    }

    /** The sum of one of the hub's own metrics, over the series whose labels hold this text. */
    public long metric(String name, String label) {
        return (long) exactMetric(name, label);
    }

    /** For how long each delivery held what the nodes take turns at. Two microseconds would be 500,000 a second. */
    public List<Figure> serialStages(long deliveries) {
        return Stream.of(SerialStages.Stage.values())
                .map(EnumNames::of)
                .map(stage -> Figure.atMost(
                        "a delivery: in the serial stage '" + stage + "', us",
                        exactMetric("barid_serial_seconds_sum", stage) * 1e6 / deliveries,
                        2))
                .toList();
    }

    private double exactMetric(String name, String label) {
        return operator.text("/actuator/prometheus")
                .lines()
                .filter(line -> (line.startsWith(name + "{") || line.startsWith(name + " ")) && line.contains(label))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Ends a scenario. Every message that was acknowledged must have arrived once, or still be waiting. */
    List<Figure> finish() throws InterruptedException {
        if (acknowledged() == 0) {
            return List.of();
        }
        operator.post("/admin/v1/providers/" + BenchHome.ACCOUNT + "/pause", Map.of());
        var lost = new AtomicLong();
        // Waits for calls that are under way and requests that are not yet split. The reading that ends the wait is
        // kept: the hub's counts are read one after another, so a further reading could fall between two changes.
        FixedRate.await(
                () -> {
                    lost.set(acknowledged()
                            - environment.recorder().accepted()
                            - tenant.waiting()
                            - otherTenant.waiting());
                    return lost.get() == 0;
                },
                FINISH_TIMEOUT);
        return List.of(
                Figure.mustBeZero("messages lost", lost.get()),
                Figure.mustBeZero("messages doubled", wholeRun().duplicates()));
    }
}
