package dev.barid.account.health;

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

    /** A run this soon after a pause began suggests that the account works, and that the cause is in the list. */
    private static final Duration SOON = Duration.ofSeconds(30);

    private static final int GROWTH = 4;
    private static final int LONGEST_WITHOUT_PAUSE = 640;

    /** A gateway's codes are free text. */
    private static final int MOST_CODES = 100;

    /** Replies and receipts are counted apart, as a provider may accept every message and drop it later. */
    public record Scope(Pause.Scope work, boolean inReceipts) {}

    /**
     * @param firstId the lowest id of the refused work, as {@code lastId} is the highest
     * @param since when the earliest of its calls began
     * @param ofOneCountry all were in one country, and a message to another has got through lately
     * @param pauses it is long enough for a pause, and not of one country
     */
    public record Run(int refusals, UUID firstId, UUID lastId, Instant since, boolean ofOneCountry, boolean pauses) {}

    private record PastPause(Instant since, int refusals) {}

    private record Success(@Nullable String country, Instant at) {}

    private static final class Count {
        private final Set<String> recipients = new HashSet<>();
        private final Set<@Nullable String> countries = new HashSet<>();
        private @Nullable Run run;
    }

    private final Map<Scope, Cache<String, Count>> counts = new HashMap<>();
    private final Map<Scope, Success> lastSuccess = new HashMap<>();
    private final Map<Scope, PastPause> lastPause = new HashMap<>();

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
        Run before = Objects.requireNonNullElse(count.run, new Run(0, id, id, calledAt, false, false));
        Success last = lastSuccess.get(scope);
        boolean othersWork = last != null
                && !Objects.equals(last.country(), country)
                && last.at().plus(LATELY).isAfter(calledAt);
        boolean ofOneCountry = count.countries.size() == 1 && othersWork;
        int refusals = before.refusals() + 1;
        count.run = new Run(
                refusals,
                Collections.min(List.of(before.firstId(), id)),
                Collections.max(List.of(before.lastId(), id)),
                Collections.min(List.of(before.since(), calledAt)),
                ofOneCountry,
                !ofOneCountry && refusals >= neededForPause(scope, before.since()));
        return Optional.of(count.run).filter(any -> count.recipients.size() == RECIPIENTS_IN_A_RUN);
    }

    /** Each pause that proves needless asks for a longer run, so a block of refused recipients costs only a few. */
    private int neededForPause(Scope scope, Instant runSince) {
        PastPause last = lastPause.get(scope);
        return last != null && runSince.isBefore(last.since().plus(SOON))
                ? Math.min(GROWTH * last.refusals(), LONGEST_WITHOUT_PAUSE)
                : RECIPIENTS_IN_A_RUN;
    }

    public synchronized void paused(Scope scope, String code, Run run, Instant now) {
        lastPause.put(scope, new PastPause(now, run.refusals()));
        forget(scope, code);
    }

    public synchronized void forget(Scope scope, String code) {
        Optional.ofNullable(counts.get(scope)).ifPresent(byCode -> byCode.invalidate(code));
    }
}
