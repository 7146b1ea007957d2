package dev.barid.faults;

import dev.barid.infra.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Plays scripts on one cluster, one after the other. */
final class FaultRun {

    private final HubCluster cluster;
    private volatile TestLoad load;

    FaultRun(HubCluster cluster) {
        this.cluster = cluster;
        cluster.twilio.onCall(call -> Optional.ofNullable(load).ifPresent(current -> current.report(call)));
    }

    Evidence play(Script script) throws Exception {
        return play(script, Duration.ofMinutes(4));
    }

    /** @param toFinish after the load and the faults have ended */
    Evidence play(Script script, Duration toFinish) throws Exception {
        Instant start = Instant.now();
        ExecutorService stagehands = Executors.newCachedThreadPool();
        try (var current = new TestLoad(cluster)) {
            load = current;
            current.startCampaign();
            var faults = new ArrayList<java.util.concurrent.Future<?>>();
            for (Script.Cue cue : script.cues()) {
                faults.add(stagehands.submit(() -> {
                    Thread.sleep(cue.at().toMillis());
                    cue.disturbance()
                            .play(new Disturbance.Stage(cluster, current, cluster.nodes.get(cue.node()), cue.span()));
                    return true;
                }));
            }
            current.run(Script.LOAD, new Random(script.seed()));
            for (var fault : faults) {
                fault.get();
            }
            return settle(script, current, start, Instant.now().plus(toFinish));
        } finally {
            load = null;
            stagehands.shutdownNow();
        }
    }

    /** Look-ups go on moving states, so the hub is read again until it stood still for the reading. */
    private Evidence settle(Script script, TestLoad current, Instant start, Instant giveUpAt) throws Exception {
        while (true) {
            current.finish();
            boolean isLast = Instant.now().isAfter(giveUpAt);
            if (isLast || Evidence.unfinished(cluster).isEmpty()) {
                long before = changes(start);
                current.finish();
                Evidence evidence = Evidence.gather(cluster, script, current.told, start);
                if (isLast || (changes(start) == before && evidence.stuck().isEmpty())) {
                    return evidence;
                }
            }
            Thread.sleep(500);
        }
    }

    private long changes(Instant since) {
        return cluster.jdbc
                .sql("""
                        SELECT (SELECT coalesce(sum(version), 0) FROM delivery_history WHERE id > :first AND tenant = 'shop')
                             + (SELECT count(*) FROM delivery_event)
                        """)
                .param("first", Ids.lowerBound(since))
                .query(Long.class)
                .single();
    }
}
