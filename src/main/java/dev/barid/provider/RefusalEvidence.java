package dev.barid.provider;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.catalog.TrafficClass;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Push services and relays answer a bad address and a wrong setting of ours in the same words. This tells the two
 * apart by how the other addresses fare on this node.
 */
public final class RefusalEvidence {
    public static final int RUN_LENGTH = 10;

    /** Without an end to a run, a quiet account's stale tokens would add up to an incident over the months. */
    private static final Duration RUN_WINDOW = Duration.ofMinutes(10);

    /** A campaign to an old audience meets runs by chance. */
    private static final Duration HEALTHY_FOR = Duration.ofMinutes(1);

    /** Callers name apps freely. */
    private static final int MOST_APPS = 10_000;

    public enum Conclusion {
        /** The call before this one, for the same app and sender, was accepted. */
        ADDRESS_IS_WRONG,
        UNCLEAR,
        /** Many tokens were refused, and none accepted. */
        SETTING_IS_WRONG
    }

    private record App(String tenant, @Nullable String name, String sender) {
        static App of(Outgoing message) {
            return new App(message.traffic().tenant(), message.traffic().app(), message.from());
        }
    }

    /** Counted apart, so that a campaign's bad addresses cannot make a login code the last of a run. */
    private record Sending(String tenant, TrafficClass trafficClass) {}

    private static final class Run {
        /** The newest refusal of each token, oldest first. */
        private final Map<Sending, Map<String, Instant>> refusedAt = new HashMap<>();

        private Instant lastAccepted = Instant.MIN;
    }

    private final Cache<App, Boolean> justAccepted =
            Caffeine.newBuilder().maximumSize(MOST_APPS).build();
    private final Map<String, Run> runsBySender = new HashMap<>();
    private final Clock clock;

    public RefusalEvidence(Clock clock) {
        this.clock = clock;
    }

    public synchronized void accepted(Outgoing message) {
        justAccepted.put(App.of(message), true);
        Run run = runOf(message);
        run.refusedAt.clear();
        run.lastAccepted = clock.instant();
    }

    /** An acceptance counts against one token only, so a developer's own phone cannot condemn an audience. */
    public synchronized Conclusion refused(Outgoing message) {
        Instant now = clock.instant();
        Run run = runOf(message);
        Map<String, Instant> refusedAt = run.refusedAt.computeIfAbsent(
                new Sending(message.traffic().tenant(), message.traffic().trafficClass()),
                any -> new LinkedHashMap<>());
        refusedAt.values().removeIf(at -> at.isBefore(now.minus(RUN_WINDOW)));
        refusedAt.remove(message.to());
        refusedAt.put(message.to(), now);
        if (refusedAt.size() > RUN_LENGTH) {
            refusedAt.remove(refusedAt.keySet().iterator().next());
        }
        boolean followsAcceptance = justAccepted.asMap().remove(App.of(message)) != null;
        if (refusedAt.size() == RUN_LENGTH && run.lastAccepted.isBefore(now.minus(HEALTHY_FOR))) {
            return Conclusion.SETTING_IS_WRONG;
        }
        return followsAcceptance ? Conclusion.ADDRESS_IS_WRONG : Conclusion.UNCLEAR;
    }

    private Run runOf(Outgoing message) {
        return runsBySender.computeIfAbsent(message.from(), sender -> new Run());
    }
}
