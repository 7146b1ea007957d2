package dev.barid.delivery;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.recipient.IdentityHash;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts the failures that suggest a dead address without proving it, such as an unknown handset or a disabled mailbox. */
@Component
class SoftFailures {
    private static final int IN_A_ROW = 3;

    private record Outcome(UUID delivery, boolean softFailed) {}

    private final JdbcClient jdbc;
    private final Shards shards;

    SoftFailures(JdbcClient jdbc, Shards shards) {
        this.jdbc = jdbc;
        this.shards = shards;
    }

    /**
     * Marks deliveries that are about to be saved, and returns those whose address has now failed too often. Any other
     * outcome of a call ends the run, so a success needs no write.
     */
    Set<UUID> add(List<Delivery> failed) {
        if (failed.isEmpty()) {
            return Set.of();
        }
        failed.forEach(delivery -> delivery.softFailed = true);
        Map<IdentityHash, List<Outcome>> outcomes = shards.ifReachable(() -> earlierOutcomes(failed), new HashMap<>());
        failed.forEach(delivery -> outcomes.computeIfAbsent(addressOf(delivery), any -> new ArrayList<>())
                .add(new Outcome(delivery.id(), true)));
        return failed.stream()
                .filter(delivery -> delivery.plan().addressHash() != null
                        && endsInRun(requireNonNull(outcomes.get(addressOf(delivery)))))
                .map(Delivery::id)
                .collect(toSet());
    }

    private static IdentityHash addressOf(Delivery delivery) {
        DeliveryPlan plan = delivery.plan();
        return new IdentityHash(plan.header().tenant(), requireNonNullElse(plan.addressHash(), ""));
    }

    private static boolean endsInRun(List<Outcome> outcomes) {
        return outcomes.stream()
                        .sorted(comparing(Outcome::delivery, Ids.ORDER.reversed()))
                        .limit(IN_A_ROW)
                        .filter(Outcome::softFailed)
                        .count()
                == IN_A_ROW;
    }

    private Map<IdentityHash, List<Outcome>> earlierOutcomes(List<Delivery> failed) {
        shards.awaitAllCommits();
        return jdbc.sql("""
                        SELECT key, found.tenant, found.id, soft_failed FROM (%s) AS found, LATERAL (
                            SELECT soft_failed AND state = 'FAILED_PERMANENT' AS soft_failed FROM delivery_history
                            WHERE id = found.id AND account IS NOT NULL OFFSET 0) AS earlier
                        WHERE found.id <> ALL(:ids::uuid[])
                        """.formatted(DeliveryKey.ADDRESS.among("hashes")))
                .params(SqlArrays.of(failed)
                        .addIds("ids", Delivery::id)
                        .add("hashes", delivery -> addressOf(delivery).hash()))
                .query(Row.toGroups(
                        row -> new IdentityHash(row.text("tenant"), row.text("key")),
                        row -> new Outcome(row.id("id"), row.bool("soft_failed"))));
    }
}
