package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Nodes whose lanes send through real limiters on one budget, to a provider that answers at once. */
final class BudgetSimulation {
    static final long SECOND = SimulatedCluster.SECOND;
    static final double BACKLOG = Double.POSITIVE_INFINITY;
    private static final long STEP = SimulatedCluster.MILLISECOND;
    private static final long CLAIM = 5 * SimulatedCluster.MILLISECOND;

    /** @param waited since the work arrived, or for a backlog since it was claimed */
    record Made(long time, TrafficClass trafficClass, long waited, boolean refused) {}

    /** Work that arrives at a node: so many a second, or a backlog without end. */
    record Node(Map<TrafficClass, Double> perSecond) {}

    final List<Made> calls = new ArrayList<>();
    final SimulatedCluster cluster = new SimulatedCluster();
    int trueLimit = Integer.MAX_VALUE;
    double strayShare;
    Duration retryAfter = Duration.ZERO;

    private final List<Lane> lanes = new ArrayList<>();
    private final Random random = new Random(1);
    private final Deque<Long> letThrough = new ArrayDeque<>();

    BudgetSimulation(AccountLimits limits, List<Node> nodes) {
        for (int self = 0; self < nodes.size(); self++) {
            var limiter = new RateLimiter(limits, cluster.node(self, nodes.size()));
            Node node = nodes.get(self);
            new TreeMap<>(node.perSecond()).keySet().forEach(each -> lanes.add(new Lane(node, each, limiter)));
        }
    }

    /** 30% reserved for transactional work, under a ceiling of 80%; 10% for normal and 5% for bulk. */
    static AccountLimits limits(String rate, String... allowances) {
        return new AccountLimits(
                "tested",
                Rate.parse(rate),
                10_000,
                Stream.of(allowances).map(Rate::parse).toList(),
                Map.of(
                        TrafficClass.TRANSACTIONAL, new ClassShare(0.3, 0.8),
                        TrafficClass.NORMAL, new ClassShare(0.1, 1),
                        TrafficClass.BULK, new ClassShare(0.05, 1)));
    }

    /** Returns the calls of this stretch. */
    List<Made> run(int seconds) {
        int before = calls.size();
        for (long steps = seconds * SECOND / STEP; steps > 0; steps--) {
            lanes.forEach(Lane::step);
            cluster.run(STEP);
        }
        return List.copyOf(calls.subList(before, calls.size()));
    }

    boolean reachedCeiling() {
        return cluster.alerts.contains(Alert.Kind.CEILING_REACHED);
    }

    /** It asks for a thousand permits whatever its backlog, and finishes those that it has no work for. */
    private final class Lane {
        private final Node node;
        private final TrafficClass trafficClass;
        private final RateLimiter limiter;
        private final Deque<Long> waiting = new ArrayDeque<>();
        private boolean busy;
        private final Runnable whenRoom = this::wake;

        Lane(Node node, TrafficClass trafficClass, RateLimiter limiter) {
            this.node = node;
            this.trafficClass = trafficClass;
            this.limiter = limiter;
        }

        private void wake() {
            busy = false;
        }

        void step() {
            double perSecond = node.perSecond().get(trafficClass);
            if (perSecond != BACKLOG && random.nextDouble() < perSecond * STEP / SECOND) {
                waiting.add(cluster.now());
            }
            if (!busy && (perSecond == BACKLOG || !waiting.isEmpty())) {
                busy = true;
                List<Permit> permits = limiter.reserve(trafficClass, 1_000, whenRoom);
                if (!permits.isEmpty()) {
                    cluster.runAt(cluster.now() + CLAIM, () -> claim(permits, perSecond == BACKLOG));
                }
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A lane does not wait for its calls.
        private void claim(List<Permit> permits, boolean backlog) {
            int claimed = backlog ? permits.size() : Math.min(permits.size(), waiting.size());
            limiter.finish(permits.subList(claimed, permits.size()));
            for (Permit permit : permits.subList(0, claimed)) {
                long since = backlog ? cluster.now() : waiting.remove();
                limiter.take(permit, Duration.ofSeconds(5)).thenAccept(cleared -> {
                    if (cleared) {
                        call(since);
                    } else {
                        waiting.addFirst(since);
                    }
                    limiter.finish(List.of(permit));
                });
            }
            busy = false;
        }

        private void call(long since) {
            long now = cluster.now();
            while (!letThrough.isEmpty() && letThrough.getFirst() <= now - SECOND) {
                letThrough.removeFirst();
            }
            boolean refused = letThrough.size() >= trueLimit || random.nextDouble() < strayShare;
            calls.add(new Made(now, trafficClass, now - since, refused));
            if (!refused) {
                letThrough.add(now);
            }
            limiter.observe(
                    refused
                            ? new CallOutcome.Failed(Failure.THROTTLED, "429", retryAfter)
                            : new CallOutcome.Accepted(null));
        }
    }

    /** The part of the margin that no call may use up before it leaves. */
    static long networkMargin(AccountLimits limits) {
        return RateLimitState.MARGIN - RateLimitState.graceOf(limits);
    }

    static ConcurrencyLimit slots(int total) {
        AccountLimits usual = limits("100/s");
        var limits = new AccountLimits(usual.budget(), usual.rate(), total, usual.allowances(), usual.shares());
        return new ConcurrencyLimit(limits, () -> new Membership(List.of(NodeRoles.ALL), 0).partOf(limits), () -> 0);
    }
}
