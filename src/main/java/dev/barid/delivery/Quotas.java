package dev.barid.delivery;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.input.Rate;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.policy.Quota;
import dev.barid.policy.QuotaAllocator;
import dev.barid.policy.SuppressionReason;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.Lane;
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
 * Frequency caps and dedupe windows. A quota's key names its type and channel, and so one lane, whose lock a claim
 * takes before it draws on any.
 */
@Component
public class Quotas {
    private static final int FORGOTTEN_AT_ONCE = 10_000;

    private final QuotaStore store;
    private final TypeSnapshotStore snapshots;
    private final DeliveryMessages messages;
    private final DeliveryUnitOfWork unitOfWork;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    Quotas(
            QuotaStore store,
            TypeSnapshotStore snapshots,
            DeliveryMessages messages,
            DeliveryUnitOfWork unitOfWork,
            FieldEncryptor encryptor,
            Clock clock) {
        this.store = store;
        this.snapshots = snapshots;
        this.messages = messages;
        this.unitOfWork = unitOfWork;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    /** Returns those that are within their quotas, and records that they drew on them. The others are stopped. */
    List<Delivery> draw(List<Delivery> deliveries, Lane lane) {
        List<Delivery> limited = deliveries.stream().filter(this::hasQuotas).toList();
        if (limited.isEmpty()) {
            return deliveries;
        }
        Instant now = clock.instant();
        store.lock(lane);
        store.add(ration(limited, messages.sharedParamsOf(limited), now), now);
        return deliveries.stream().filter(Delivery::isReady).toList();
    }

    private boolean hasQuotas(Delivery delivery) {
        SendingRules rules = snapshots.of(delivery.plan().header()).rules();
        return rules.dedupeWindow() != null || rules.frequencyCap() != null;
    }

    /** Stops those that would be over a quota at that time, and records nothing. */
    void forecast(List<Delivery> deliveries, Params shared, Instant at) {
        ration(deliveries, any -> shared, at);
    }

    @CanIgnoreReturnValue
    private List<QuotaStore.Draw> ration(List<Delivery> deliveries, Function<UUID, Params> shared, Instant at) {
        var wanted = new LinkedHashMap<Delivery, List<Quota>>();
        FailureIsolation.each(
                deliveries, delivery -> wanted.put(delivery, quotasOf(delivery, shared)), unitOfWork::setAside);
        var allocator = new QuotaAllocator(store.holdersOf(
                wanted.values().stream().flatMap(List::stream).map(Quota::key).toList(), at));
        var draws = new ArrayList<QuotaStore.Draw>();
        wanted.forEach((delivery, quotas) -> allocator
                .tryAcquire(delivery.id(), quotas)
                .ifPresentOrElse(
                        spent -> delivery.stop(StatusReason.of(spent)),
                        () -> quotas.forEach(quota -> draws.add(new QuotaStore.Draw(delivery.id(), quota)))));
        return draws;
    }

    private List<Quota> quotasOf(Delivery delivery, Function<UUID, Params> shared) {
        DeliveryPlan plan = delivery.plan();
        SendingRules rules = snapshots.of(plan.header()).rules();
        Function<String, String> key = what -> encryptor.fingerprint(plan.streamOf(rules) + " " + what);
        var quotas = new ArrayList<Quota>();
        if (rules.dedupeWindow() != null) {
            // A run's reminder has the parameters of its first message, and is no duplicate of it.
            Integer step = snapshots.of(plan.header()).step();
            String message = (step == null ? "" : "step " + step + " ") + plan.person() + " "
                    + Json.text(messages.paramsOf(delivery, shared));
            quotas.add(new Quota(
                    key.apply("message " + message), new Rate(1, rules.dedupeWindow()), SuppressionReason.DUPLICATE));
        }
        if (rules.frequencyCap() != null) {
            for (String counted : new TreeSet<>(List.of(plan.person(), plan.address()))) {
                quotas.add(
                        new Quota(key.apply("cap " + counted), rules.frequencyCap(), SuppressionReason.FREQUENCY_CAP));
            }
        }
        return quotas;
    }

    public void deleteExpired() {
        int forgotten;
        do {
            forgotten = store.removeLapsed(clock.instant(), FORGOTTEN_AT_ONCE);
        } while (forgotten == FORGOTTEN_AT_ONCE);
    }
}
