package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Rate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Nodes that book from one budget, and a provider that answers at once, on a clock of steps of a millisecond. */
final class BudgetSimulation {
    static final long SECOND = 1_000_000_000;

    private static final long STEP = 1_000_000;
    private static final long START = 1_800_000_000L * SECOND;

    record Made(long time, TrafficClass trafficClass, long waited, boolean refused) {}

    /** Work that arrives at a node: so many a second, or a backlog without end. */
    static final class Node {
        private final Map<TrafficClass, Double> perSecond;
        private final Map<TrafficClass, Deque<Long>> waiting = new EnumMap<>(TrafficClass.class);
        private ThrottleDetector refusals;
        private long nextChance;

        Node(Map<TrafficClass, Double> perSecond) {
            this.perSecond = perSecond;
            perSecond.keySet().forEach(trafficClass -> waiting.put(trafficClass, new ArrayDeque<>()));
        }
    }

    static final double BACKLOG = Double.POSITIVE_INFINITY;

    final List<Made> calls = new ArrayList<>();
    boolean reachedCeiling;
    int trueLimit = Integer.MAX_VALUE;
    double strayShare;
    Duration retryAfter = Duration.ZERO;

    private final AccountLimits limits;
    private final List<Node> nodes;
    private final Random random = new Random(1);
    private final Deque<Long> letThrough = new ArrayDeque<>();
    private RateLimitState budget = RateLimitState.UNUSED;
    private long now = START;

    BudgetSimulation(AccountLimits limits, List<Node> nodes) {
        this.limits = limits;
        this.nodes = nodes;
        nodes.forEach(node -> node.refusals = new ThrottleDetector(limits.rate()));
    }

    /** 30% reserved for transactional work, under a ceiling of 80%; 10% for normal and 5% for bulk. */
    static AccountLimits limits(String rate, String... allowances) {
        return new AccountLimits(
                "tested",
                Rate.parse(rate),
                256,
                Stream.of(allowances).map(Rate::parse).toList(),
                Map.of(
                        TrafficClass.TRANSACTIONAL,
                        new ClassShare(0.3, 0.8),
                        TrafficClass.NORMAL,
                        new ClassShare(0.1, 1),
                        TrafficClass.BULK,
                        new ClassShare(0.05, 1)));
    }

    /** Returns the calls of this stretch. */
    List<Made> run(int seconds) {
        int before = calls.size();
        for (long end = now + seconds * SECOND; now < end; now += STEP) {
            for (Node node : nodes) {
                if (arrive(node) || now >= node.nextChance) {
                    book(node);
                }
            }
        }
        return List.copyOf(calls.subList(before, calls.size()));
    }

    /** True if a class that had nothing waiting now has. */
    private boolean arrive(Node node) {
        boolean fresh = false;
        for (var stream : node.perSecond.entrySet()) {
            Deque<Long> waiting = node.waiting.get(stream.getKey());
            boolean wasEmpty = waiting.isEmpty();
            while (stream.getValue() == BACKLOG && waiting.size() < 1_500) {
                waiting.add(now);
            }
            if (stream.getValue() != BACKLOG && random.nextDouble() < stream.getValue() * STEP / SECOND) {
                waiting.add(now);
            }
            fresh |= wasEmpty && !waiting.isEmpty();
        }
        return fresh;
    }

    private void book(Node node) {
        var demand = new EnumMap<TrafficClass, Integer>(TrafficClass.class);
        node.waiting.forEach((trafficClass, waiting) -> demand.put(trafficClass, waiting.size()));
        var scheduler = new PermitScheduler(budget, limits, demand, now);
        budget = scheduler.budget();
        reachedCeiling |= scheduler.reachedCeiling();
        node.nextChance = scheduler.nextChance();
        scheduler.permits().entrySet().stream()
                .flatMap(granted -> granted.getValue().stream().map(time -> Map.entry(time, granted.getKey())))
                .sorted(Map.Entry.comparingByKey())
                .forEach(permit -> call(node, permit.getValue(), permit.getKey()));
    }

    private void call(Node node, TrafficClass trafficClass, long time) {
        while (!letThrough.isEmpty() && letThrough.getFirst() <= time - SECOND) {
            letThrough.removeFirst();
        }
        boolean refused = letThrough.size() >= trueLimit || random.nextDouble() < strayShare;
        calls.add(new Made(
                time, trafficClass, time - node.waiting.get(trafficClass).remove(), refused));
        if (refused) {
            node.refusals
                    .refused(
                            retryAfter,
                            limits.rate().limit() * budget.slowdown().factorAt(now) / nodes.size(),
                            time)
                    .ifPresent(limit -> budget = budget.slowedDown(limit.keep(), limit.hold(), now));
        } else {
            letThrough.add(time);
            node.refusals.passed(time);
        }
    }

    static ConcurrencyLimit slots(int total) {
        AccountLimits usual = limits("100/s");
        var limits = new AccountLimits(usual.budget(), usual.rate(), total, usual.allowances(), usual.shares());
        return new ConcurrencyLimit(limits, () -> new Membership(List.of(NodeRoles.ALL), 0).partOf(limits));
    }
}
