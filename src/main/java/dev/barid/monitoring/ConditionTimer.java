package dev.barid.monitoring;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Times how long a condition has held without a break for each subject, so that a brief condition raises no alert. */
final class ConditionTimer<T> {
    private final Map<T, Instant> since = new HashMap<>();

    /** Takes the subjects for which the condition holds now, and returns how long it has held for each. */
    Map<T, Duration> update(Collection<T> found, Instant now) {
        since.keySet().retainAll(found);
        found.forEach(subject -> since.putIfAbsent(subject, now));
        return since.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> Duration.between(entry.getValue(), now)));
    }
}
