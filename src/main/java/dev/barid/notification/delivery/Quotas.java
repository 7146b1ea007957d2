package dev.barid.notification.delivery;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.dispatch.Isolation;
import dev.barid.notification.Editions;
import dev.barid.platform.Json;
import dev.barid.platform.Vault;
import dev.barid.platform.input.Rate;
import dev.barid.policy.Objection;
import dev.barid.policy.Quota;
import dev.barid.policy.Rationing;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * Frequency caps and dedupe windows. A quota's key names its type and channel, and so one lane: under that lane's lock,
 * nobody else can draw on it.
 */
@Component
public class Quotas {
    private static final int FORGOTTEN_AT_ONCE = 10_000;

    private final QuotaStore store;
    private final Editions editions;
    private final Messages messages;
    private final Ledger ledger;
    private final Vault vault;
    private final Clock clock;

    Quotas(QuotaStore store, Editions editions, Messages messages, Ledger ledger, Vault vault, Clock clock) {
        this.store = store;
        this.editions = editions;
        this.messages = messages;
        this.ledger = ledger;
        this.vault = vault;
        this.clock = clock;
    }

    /** Returns those that are within their quotas, and records that they drew on them. The others are stopped. */
    List<Delivery> draw(List<Delivery> deliveries) {
        Instant now = clock.instant();
        store.add(ration(deliveries, messages.sharedParamsOf(deliveries), now), now);
        return deliveries.stream().filter(Delivery::isReady).toList();
    }

    /** Stops those that would be over a quota at that time, and records nothing. */
    void forecast(List<Delivery> deliveries, Params shared, Instant at) {
        ration(deliveries, any -> shared, at);
    }

    @CanIgnoreReturnValue
    private List<QuotaStore.Draw> ration(List<Delivery> deliveries, Function<UUID, Params> shared, Instant at) {
        var wanted = new LinkedHashMap<Delivery, List<Quota>>();
        Isolation.each(deliveries, delivery -> wanted.put(delivery, quotasOf(delivery, shared)), ledger::setAside);
        var rationing = new Rationing(store.holdersOf(
                wanted.values().stream().flatMap(List::stream).map(Quota::key).toList(), at));
        var draws = new ArrayList<QuotaStore.Draw>();
        wanted.forEach((delivery, quotas) -> rationing
                .draw(delivery.id(), quotas)
                .ifPresentOrElse(
                        spent -> delivery.stop(StatusReason.of(spent)),
                        () -> quotas.forEach(quota -> draws.add(new QuotaStore.Draw(delivery.id(), quota)))));
        return draws;
    }

    private List<Quota> quotasOf(Delivery delivery, Function<UUID, Params> shared) {
        Plan plan = delivery.plan();
        SendingRules rules = editions.of(plan.origin()).rules();
        Function<String, String> key = what -> vault.fingerprint(plan.streamOf(rules) + " " + what);
        var quotas = new ArrayList<Quota>();
        if (rules.dedupeWindow() != null) {
            String message = plan.person() + " " + Json.text(messages.paramsOf(delivery, shared));
            quotas.add(
                    new Quota(key.apply("message " + message), new Rate(1, rules.dedupeWindow()), Objection.DUPLICATE));
        }
        if (rules.frequencyCap() != null) {
            for (String counted : new TreeSet<>(List.of(plan.person(), plan.address()))) {
                quotas.add(new Quota(key.apply("cap " + counted), rules.frequencyCap(), Objection.FREQUENCY_CAP));
            }
        }
        return quotas;
    }

    public void forgetLapsed() {
        int forgotten;
        do {
            forgotten = store.removeLapsed(clock.instant(), FORGOTTEN_AT_ONCE);
        } while (forgotten == FORGOTTEN_AT_ONCE);
    }
}
