package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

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
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Frequency caps and dedupe windows. A claim locks each quota before it draws on it. */
@Component
public class Quotas {
    private static final int FORGOTTEN_AT_ONCE = 10_000;
    private static final Set<StatusReason> REFUSED =
            EnumSet.of(StatusReason.INVALID_ADDRESS, StatusReason.REJECTED, StatusReason.UNREACHABLE);

    private final QuotaStore store;
    private final TypeSnapshotStore snapshots;
    private final DeliveryMessages messages;
    private final DeliveryUnitOfWork unitOfWork;
    private final FieldEncryptor encryptor;
    private final Clock clock;
    private final DeliveryStore deliveryStore;

    Quotas(
            QuotaStore store,
            TypeSnapshotStore snapshots,
            DeliveryMessages messages,
            DeliveryUnitOfWork unitOfWork,
            FieldEncryptor encryptor,
            Clock clock,
            DeliveryStore deliveryStore) {
        this.store = store;
        this.snapshots = snapshots;
        this.messages = messages;
        this.unitOfWork = unitOfWork;
        this.encryptor = encryptor;
        this.clock = clock;
        this.deliveryStore = deliveryStore;
    }

    /** Returns those that are within their quotas, and records that they drew on them. The others are stopped. */
    List<Delivery> draw(List<Delivery> deliveries) {
        List<Delivery> limited = deliveries.stream().filter(this::hasQuotas).toList();
        if (limited.isEmpty()) {
            return deliveries;
        }
        Instant now = clock.instant();
        Map<Delivery, List<Quota>> wanted = quotasOf(limited, messages.sharedParamsOf(limited));
        store.lock(byKey(wanted).keySet());
        store.add(ration(wanted, now), now);
        return deliveries.stream().filter(Delivery::isReady).toList();
    }

    private boolean hasQuotas(Delivery delivery) {
        SendingRules rules = snapshots.of(delivery.plan().header()).rules();
        return rules.dedupeWindow() != null || rules.frequencyCap() != null;
    }

    /** Stops those that would be over a quota at that time, and records nothing. */
    void forecast(List<Delivery> deliveries, Params shared, Instant at) {
        ration(quotasOf(deliveries, any -> shared), at);
    }

    private Map<Delivery, List<Quota>> quotasOf(List<Delivery> deliveries, Function<UUID, Params> shared) {
        var wanted = new LinkedHashMap<Delivery, List<Quota>>();
        FailureIsolation.each(
                deliveries, delivery -> wanted.put(delivery, quotasOf(delivery, shared)), unitOfWork::setAside);
        return wanted;
    }

    private static Map<String, List<Quota>> byKey(Map<Delivery, List<Quota>> wanted) {
        return wanted.values().stream().flatMap(List::stream).collect(groupingBy(Quota::key));
    }

    /** Earlier deliveries are read only where a quota would run out. One that cannot be read now keeps its place. */
    private Map<String, Set<UUID>> holdersOf(Map<String, List<Quota>> wanted, Instant at) {
        Map<String, List<UUID>> draws = store.drawsOn(wanted.keySet(), at);
        var inTheWay = new HashSet<UUID>();
        draws.forEach((key, earlier) -> {
            List<Quota> asked = requireNonNull(wanted.get(key));
            if (asked.stream()
                    .anyMatch(quota ->
                            earlier.size() + asked.size() > quota.rate().limit())) {
                inTheWay.addAll(earlier);
            }
        });
        Set<UUID> freed = deliveryStore.readReachable(inTheWay).stream()
                .filter(Quotas::holdsNoPlace)
                .map(Delivery::id)
                .collect(toSet());
        var holders = new HashMap<String, Set<UUID>>();
        draws.forEach((key, earlier) ->
                holders.put(key, earlier.stream().filter(not(freed::contains)).collect(toCollection(HashSet::new))));
        return holders;
    }

    /** One that ended with nothing sent holds no place, unless a provider refused its recipient or its message. */
    private static boolean holdsNoPlace(Delivery delivery) {
        return !delivery.tries.maybeSent()
                && switch (delivery.state) {
                    case SUPPRESSED, EXPIRED, DEAD_LETTER -> true;
                    case FAILED_PERMANENT -> !REFUSED.contains(delivery.reason);
                    default -> false;
                };
    }

    @CanIgnoreReturnValue
    private List<QuotaStore.Draw> ration(Map<Delivery, List<Quota>> wanted, Instant at) {
        var allocator = new QuotaAllocator(holdersOf(byKey(wanted), at));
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
