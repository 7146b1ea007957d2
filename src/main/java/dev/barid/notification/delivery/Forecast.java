package dev.barid.notification.delivery;

import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.notification.Editions;
import dev.barid.policy.Ruling;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Puts deliveries that will never be saved through the rules that real ones meet. */
@Component
public class Forecast {
    private final Screening screening;
    private final Quotas quotas;
    private final Planner planner;
    private final Editions editions;

    Forecast(Screening screening, Quotas quotas, Planner planner, Editions editions) {
        this.screening = screening;
        this.quotas = quotas;
        this.planner = planner;
        this.editions = editions;
    }

    /** Returns them, and the fallbacks that they would make, each stopped, waiting or still ready. */
    public List<Delivery> of(Map<Delivery, Instant> dueTimes, Params shared) {
        var all = new ArrayList<>(dueTimes.keySet());
        if (all.isEmpty()) {
            return all;
        }
        Screening.Judge judge = screening.of(all);
        SendingRules rules = editions.of(all.get(0).plan().origin()).rules();
        var fallbacks = new LinkedHashMap<Delivery, Instant>();
        dueTimes.forEach((delivery, due) -> {
            Optional<Ruling> ruling = judge.rule(delivery, due);
            if (delivery.isReady()) {
                ruling.ifPresent(objection -> delivery.obey(objection, rules));
            }
            if (!delivery.state.isPending()
                    && delivery.isFallbackDue(rules, due)
                    && !Ruling.isOptOut(ruling)
                    && delivery.plan().siblings().isEmpty()) {
                planner.fallbacksFor(delivery).forEach(fallback -> fallbacks.put(fallback, due));
            }
        });
        quotas.forecast(all.stream().filter(Delivery::isReady).toList(), shared, Collections.min(dueTimes.values()));
        all.addAll(of(fallbacks, shared));
        return all;
    }
}
