package dev.barid.bench.rig;

import dev.barid.bench.measure.Arrivals;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.cli.client.HubClient;
import dev.barid.simulator.core.faults.Faults;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** What a scenario works with: two tenants on an account of their own, and the simulator behind it. */
public final class Rig {
    private static final Duration FINISH_TIMEOUT = Duration.ofSeconds(20);

    private final BenchAccount account;
    private final BenchEnvironment environment;
    private final LoadGenerator tenant;
    private final LoadGenerator otherTenant;
    private final HubClient operator;
    /** The messages that arrived in the scenarios that have ended. */
    private long arrived;

    public Rig(BenchAccount account, BenchEnvironment environment) {
        this.account = account;
        this.environment = environment;
        HubProcess hub = environment.hub();
        this.tenant = new LoadGenerator(hub.tenant(environment.home().keyOf(account.tenant())));
        this.otherTenant = new LoadGenerator(hub.tenant(environment.home().keyOf(account.otherTenant())));
        this.operator = hub.operator();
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

    public ResourceUsage usage() {
        return environment.usage().read();
    }

    public void setFaults(Faults faults) {
        account.messagesIn(environment.simulator()).setFaults(faults);
    }

    public void pause() {
        operator.post("/admin/v1/providers/" + account.name() + "/pause", Map.of());
    }

    public void resume() {
        operator.post("/admin/v1/providers/" + account.name() + "/resume", Map.of());
    }

    /** Waits until the provider has accepted all these messages, or for {@code seconds} at most. */
    public Latencies awaitArrival(Map<Long, Instant> due, int seconds) throws InterruptedException {
        FixedRate.await(() -> missing(due) == 0, Duration.ofSeconds(seconds));
        return Latencies.of(due, wholeRun().timesOf(due.keySet()));
    }

    public int missing(Map<Long, Instant> due) {
        return due.size() - wholeRun().timesOf(due.keySet()).size();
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

    /** The calls made in this lane, by the hub's own metrics. */
    public long callsIn(String lane) {
        return operator.text("/actuator/prometheus")
                .lines()
                .filter(line -> line.startsWith("barid_calls_total{")
                        && line.contains("account=\"" + account.name() + "\"")
                        && line.contains("lane=\"" + lane + "\""))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Ends a scenario. Every message that was acknowledged must have arrived once, or still be waiting. */
    public List<Figure> finish() throws InterruptedException {
        pause();
        long asked = tenant.acknowledged() + otherTenant.acknowledged();
        var lost = new AtomicLong();
        // Waits for calls that are under way and requests that are not yet split. The reading that ends the wait is
        // kept: the hub's counts are read one after another, so a further reading could fall between two changes.
        FixedRate.await(
                () -> {
                    lost.set(
                            asked - arrived - wholeRun().accepted().count() - tenant.waiting() - otherTenant.waiting());
                    return lost.get() == 0;
                },
                FINISH_TIMEOUT);
        List<Figure> checks = List.of(
                Figure.mustBeZero("messages lost", lost.get()),
                Figure.mustBeZero("messages doubled", wholeRun().duplicates()));
        arrived += wholeRun().accepted().count();
        return asked == 0 ? List.of() : checks;
    }

    /** Clears the simulator's faults and calls for the next scenario. */
    public void reset() {
        account.messagesIn(environment.simulator()).reset();
        account.shipmentsIn(environment.simulator()).reset();
        environment.recorder().clear();
    }
}
