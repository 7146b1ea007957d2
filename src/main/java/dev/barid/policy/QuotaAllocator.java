package dev.barid.policy;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Shares out what is left of some quotas among a set of deliveries. */
public final class QuotaAllocator {
    private final Map<String, Set<UUID>> holders;

    /** @param holders for each key, the deliveries that drew on it within its window */
    public QuotaAllocator(Map<String, Set<UUID>> holders) {
        this.holders = new HashMap<>(holders);
    }

    /** Draws on all the quotas or on none. A retry does not compete with its own first try. */
    public Optional<SuppressionReason> tryAcquire(UUID delivery, List<Quota> quotas) {
        for (Quota quota : quotas) {
            Set<UUID> others = holders.getOrDefault(quota.key(), Set.of());
            if (others.size() - (others.contains(delivery) ? 1 : 0)
                    >= quota.rate().limit()) {
                return Optional.of(quota.reasonWhenExceeded());
            }
        }
        for (Quota quota : quotas) {
            holders.computeIfAbsent(quota.key(), any -> new HashSet<>()).add(delivery);
        }
        return Optional.empty();
    }
}
