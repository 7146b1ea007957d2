package dev.barid.monitoring;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Remembers since when each thing has been found at every look, so that a passing moment raises no alert. */
final class ConditionTimer<T> {
    private final Map<T, Instant> since = new HashMap<>();

    /** How long each of those found now has lasted. */
    Map<T, Duration> update(Collection<T> found, Instant now) {
        since.keySet().retainAll(found);
        found.forEach(thing -> since.putIfAbsent(thing, now));
        return since.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, spell -> Duration.between(spell.getValue(), now)));
    }
}
