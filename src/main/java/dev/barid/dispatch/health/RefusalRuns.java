package dev.barid.dispatch.health;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Counts the refusals that this node has seen since a message last got through, by their code. Providers use the same
 * words for one recipient's trouble and for a whole account's, and only a run across recipients tells the two apart.
 */
public final class RefusalRuns {
    private static final int RECIPIENTS_IN_A_RUN = 10;
    private static final Duration LATELY = Duration.ofMinutes(5);

    /** A gateway's codes are free text. */
    private static final int MOST_CODES = 100;

    /** Replies and receipts are counted apart, as a provider may accept every message and drop it later. */
    public record Scope(Hold.Reach work, boolean inReceipts) {}

    /**
     * @param firstId the lowest id of the refused work, as {@code lastId} is the highest
     * @param since when the earliest of its calls began
     * @param ofOneCountry all were in one country, and a message to another has got through lately
     */
    public record Run(int refusals, UUID firstId, UUID lastId, Instant since, boolean ofOneCountry) {}

    private record Success(@Nullable String country, Instant at) {}

    private static final class Count {
        private final Set<String> recipients = new HashSet<>();
        private final Set<@Nullable String> countries = new HashSet<>();
        private @Nullable Run run;
    }

    private final Map<Scope, Cache<String, Count>> counts = new HashMap<>();
    private final Map<Scope, Success> lastSuccess = new HashMap<>();

    public synchronized void gotThrough(Scope scope, @Nullable String country, Instant calledAt) {
        counts.remove(scope);
        lastSuccess.put(scope, new Success(country, calledAt));
    }

    /** Returns the run that this refusal belongs to, once there is one. */
    public synchronized Optional<Run> refused(
            Scope scope, String code, UUID id, String recipient, @Nullable String country, Instant calledAt) {
        Count count = counts.computeIfAbsent(
                        scope,
                        any -> Caffeine.newBuilder().maximumSize(MOST_CODES).build())
                .get(code, any -> new Count());
        if (count.recipients.size() < RECIPIENTS_IN_A_RUN) {
            count.recipients.add(recipient);
        }
        count.countries.add(country);
        Run before = Objects.requireNonNullElse(count.run, new Run(0, id, id, calledAt, false));
        Success last = lastSuccess.get(scope);
        boolean othersWork = last != null
                && !Objects.equals(last.country(), country)
                && last.at().plus(LATELY).isAfter(calledAt);
        count.run = new Run(
                before.refusals() + 1,
                Collections.min(List.of(before.firstId(), id)),
                Collections.max(List.of(before.lastId(), id)),
                Collections.min(List.of(before.since(), calledAt)),
                count.countries.size() == 1 && othersWork);
        return Optional.of(count.run).filter(any -> count.recipients.size() == RECIPIENTS_IN_A_RUN);
    }

    public synchronized void forget(Scope scope, String code) {
        Optional.ofNullable(counts.get(scope)).ifPresent(byCode -> byCode.invalidate(code));
    }
}
