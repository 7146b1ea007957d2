package dev.barid.faults;

import static java.util.stream.Collectors.joining;

import dev.barid.bench.measure.Arrival;
import dev.barid.faults.Checker.Breach;
import dev.barid.faults.Checker.Rule;
import dev.barid.infra.db.Row;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** Another tenant's campaign to the bench's mock, which keeps the engine at thousands of calls a second through the faults. */
record LargeCampaign(HubCluster cluster, String id) {
    /** As in {@code cluster-home/providers/vonage.yaml}. */
    static final int A_SECOND = 3_000;

    static final int IN_FLIGHT = 600;
    private static final int SIZE = A_SECOND * (int) Script.LOAD.toSeconds();

    /** What the hub says of one recipient. */
    record Outcome(int row, String state) {}

    static LargeCampaign start(HubCluster cluster) {
        cluster.arrivals.clear();
        Api tenant = tenantAt(cluster);
        String audience = tenant.audienceOf(IntStream.range(0, SIZE)
                .mapToObj(index -> "+" + (Arrival.FIRST_AUDIENCE_PHONE + index))
                .collect(joining("\n", "phone\n", "")));
        return new LargeCampaign(
                cluster,
                tenant.send("{'notification_type': 'offer', 'template_params': {'code': '1'}, 'audience_id': '"
                                + audience + "'}")
                        .id());
    }

    private static Api tenantAt(HubCluster cluster) {
        return Api.tenant(cluster.nodes.get(0).url(), "large-key");
    }

    /** Once the hub has nothing left to do. */
    List<Breach> check(Script script) {
        List<Outcome> outcomes = cluster.jdbc
                .sql("SELECT source_row, state FROM delivery_history WHERE id > :id AND notification_id = :id")
                .param("id", UUID.fromString(id))
                .query(Row.mapper(row -> new Outcome(row.integer("source_row"), row.text("state"))))
                .list();
        long interrupted = cluster.jdbc
                .sql(
                        "SELECT count(*) FROM attempt WHERE delivery_id > ? AND account = 'vonage' AND code = 'interrupted'")
                .param(UUID.fromString(id))
                .query(Long.class)
                .single();
        return check(script, SIZE, cluster.arrivals.all(), outcomes, counts(), interrupted);
    }

    Map<String, Integer> counts() {
        return new Sent(tenantAt(cluster), id).counts();
    }

    /** The file's header is its first row, so its first recipient is the second. */
    static List<Breach> check(
            Script script,
            int size,
            List<Arrival> arrivals,
            List<Outcome> outcomes,
            Map<String, Integer> counts,
            long interrupted) {
        var breaches = new ArrayList<Breach>();
        int[] arrived = new int[size];
        arrivals.stream()
                .filter(Arrival::accepted)
                .forEach(arrival -> arrived[(int) (arrival.phone() - Arrival.FIRST_AUDIENCE_PHONE)]++);
        var listed = new TreeMap<String, Integer>();
        for (Outcome outcome : outcomes) {
            listed.merge(outcome.state(), 1, Integer::sum);
            int times = arrived[outcome.row() - 2];
            boolean honest = switch (outcome.state()) {
                case "PROVIDER_ACCEPTED" -> times > 0;
                case "UNKNOWN" -> times > 0 || script.crashes() > 0;
                default -> false;
            };
            if (times > 1 || !honest) {
                breaches.add(new Breach(
                        honest ? Rule.NO_SECOND_CALL : Rule.NOTHING_LOST, outcome + " arrived " + times + " times"));
            }
        }
        if (outcomes.size() != size
                || outcomes.stream().map(Outcome::row).distinct().count() != size) {
            breaches.add(new Breach(Rule.NOTHING_LOST, "The large campaign has " + outcomes.size() + " deliveries"));
        }
        if (!listed.equals(counts)) {
            breaches.add(new Breach(Rule.COUNTS_ADD_UP, "The large campaign counts " + counts + " and has " + listed));
        }
        if (interrupted > script.crashes() * IN_FLIGHT) {
            breaches.add(new Breach(Rule.FEW_UNKNOWNS, interrupted + " calls of the large campaign were interrupted"));
        }
        double ahead = Checker.furthestAhead(
                arrivals.stream().map(arrival -> Instant.EPOCH.plus(arrival.micros(), ChronoUnit.MICROS)), A_SECOND);
        if (ahead > Checker.leewayOf(script, A_SECOND, IN_FLIGHT / 3)) {
            breaches.add(new Breach(Rule.LIMITS_KEPT, "The large campaign ran %.0f calls ahead".formatted(ahead)));
        }
        return breaches;
    }
}
