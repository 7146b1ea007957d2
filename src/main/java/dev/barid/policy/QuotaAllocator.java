package dev.barid.policy;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Shares what is left of some quotas among a batch of deliveries. */
public final class QuotaAllocator {
    private final Map<String, Set<UUID>> holders;

    /** @param holders for each quota key, the deliveries already counted in its window */
    public QuotaAllocator(Map<String, Set<UUID>> holders) {
        this.holders = new HashMap<>(holders);
    }

    /** Takes from all the quotas, or from none and returns why. A retry does not compete with its own first attempt. */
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
