package dev.barid.queue.dispatch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.queue.FairnessKey;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Shares places among tenants by weight (stride scheduling). It remembers who is ahead, so shares come out right even
 * when each set has a single place.
 */
final class FairShare {
    private final ToIntFunction<String> weights;
    private final Map<String, Double> served = new HashMap<>();
    private int turns;

    FairShare(ToIntFunction<String> weights) {
        this.weights = weights;
    }

    synchronized Map<FairnessKey, Integer> divide(int places, Collection<FairnessKey> flows) {
        Map<String, List<FairnessKey>> byTenant = flows.stream().collect(groupingBy(FairnessKey::tenant));
        // A tenant that was idle starts level with the others: it saves nothing up, and owes nothing.
        served.keySet().retainAll(byTenant.keySet());
        double level = served.values().stream().min(Double::compare).orElse(0.0);
        byTenant.keySet().forEach(tenant -> served.putIfAbsent(tenant, level));

        if (flows.size() == 1) {
            return Map.of(flows.iterator().next(), places);
        }

        var next = new PriorityQueue<String>(Comparator.comparingDouble(tenant -> served.getOrDefault(tenant, level)));
        next.addAll(byTenant.keySet());
        var won = new HashMap<String, Integer>();
        for (int place = 0; place < places; place++) {
            String tenant = next.remove();
            won.merge(tenant, 1, Integer::sum);
            served.merge(tenant, 1.0 / weights.applyAsInt(tenant), Double::sum);
            next.add(tenant);
        }

        var quotas = new HashMap<FairnessKey, Integer>();
        won.forEach((tenant, count) -> {
            List<FairnessKey> own = requireNonNull(byTenant.get(tenant));
            // A tenant's flows take turns, from a start that moves unevenly so that it cannot fall in step with the
            // tenants'.
            int start = Math.floorMod(Integer.rotateRight(++turns * 0x9E3779B9, 16), own.size());
            IntStream.range(start, start + count)
                    .forEach(place -> quotas.merge(own.get(place % own.size()), 1, Integer::sum));
        });
        return quotas;
    }
}
