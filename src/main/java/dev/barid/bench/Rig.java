package dev.barid.bench;

import dev.barid.api.HubClient;
import dev.barid.simulator.Faults;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** What a scenario works with: two tenants on an account of their own, and the simulator behind it. */
final class Rig {
    private static final Duration TO_SETTLE = Duration.ofSeconds(20);

    private final Setup setup;
    private final Machine machine;
    private final Sender tenant;
    private final Sender otherTenant;
    private final TrackingRig tracking;
    /** In the scenarios that have ended. */
    private long arrived;

    Rig(Setup setup, Machine machine, HubClient tenant, HubClient otherTenant, Path backfillFolder) {
        this.setup = setup;
        this.machine = machine;
        this.tenant = new Sender(tenant);
        this.otherTenant = new Sender(otherTenant);
        this.tracking = new TrackingRig(tenant, setup.shipmentsIn(machine.simulator()), setup.rate(), backfillFolder);
    }

    Machine machine() {
        return machine;
    }

    Sender tenant() {
        return tenant;
    }

    Sender otherTenant() {
        return otherTenant;
    }

    TrackingRig tracking() {
        return tracking;
    }

    void faults(Faults faults) {
        setup.messagesIn(machine.simulator()).setFaults(faults);
    }

    void pause() {
        machine.operator()
                .post("/admin/v1/providers/" + setup.name() + "/pause", "")
                .join();
    }

    void resume() {
        machine.operator()
                .post("/admin/v1/providers/" + setup.name() + "/resume", "")
                .join();
    }

    /** Waits until the provider has taken all of these, or for {@code seconds} at most. */
    Latencies awaitArrival(Map<Long, Instant> due, int seconds) throws InterruptedException {
        Pacing.await(() -> missing(due) == 0, Duration.ofSeconds(seconds));
        return Latencies.of(due, wholeRun().timesOf(due.keySet()));
    }

    int missing(Map<Long, Instant> due) {
        return due.size() - wholeRun().timesOf(due.keySet()).size();
    }

    Arrivals watch(int seconds) throws InterruptedException {
        Instant from = Instant.now();
        TimeUnit.SECONDS.sleep(seconds);
        return since(from);
    }

    Arrivals since(Instant from) {
        return machine.doorstep().since(from);
    }

    Arrivals wholeRun() {
        return since(Instant.EPOCH);
    }

    /** With 5% allowed for jitter on a machine that also runs the provider. */
    Figure limitKept() {
        return Figure.atMost(
                "most calls in any one second", wholeRun().fullestSecond(), Math.floor(1.05 * setup.rate()));
    }

    /** By the hub's own count. */
    long callsIn(String lane) {
        return machine.operator()
                .text("/actuator/prometheus")
                .lines()
                .filter(line -> line.startsWith("barid_calls_total{")
                        && line.contains("account=\"" + setup.name() + "\"")
                        && line.contains("lane=\"" + lane + "\""))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Ends a scenario. Every message that was acknowledged must have arrived once, or be waiting still. */
    List<Figure> settle() throws InterruptedException {
        pause();
        long asked = tenant.asked() + otherTenant.asked();
        var lost = new AtomicLong();
        // For the calls that are under way, and the requests that are not yet split. The reading that ends the wait
        // stands, as the hub's counts are read one after another and a further one could fall between two changes.
        Pacing.await(
                () -> {
                    lost.set(
                            asked - arrived - wholeRun().accepted().count() - tenant.waiting() - otherTenant.waiting());
                    return lost.get() == 0;
                },
                TO_SETTLE);
        List<Figure> checks = List.of(
                Figure.none("messages lost", lost.get()),
                Figure.none("messages doubled", wholeRun().doubled()));
        arrived += wholeRun().accepted().count();
        return asked == 0 ? List.of() : checks;
    }
}
