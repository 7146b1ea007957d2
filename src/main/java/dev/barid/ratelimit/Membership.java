package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The live nodes, in an order on which all agree, and this node's share of each limit. */
final class Membership {
    /** Keeps a sum of fractions that should be whole from rounding down. */
    private static final double ROUNDING = 1e-6;

    /** @param reserved for each class, as a share of these slots */
    record Part(int slots, Map<TrafficClass, Double> reserved) {}

    private final List<NodeRoles> nodes;
    private final int self;
    private final Map<AccountLimits, Part> parts = new ConcurrentHashMap<>();

    Membership(List<NodeRoles> nodes, int self) {
        this.nodes = nodes;
        this.self = self;
    }

    boolean isSameAs(Membership other) {
        return self == other.self && nodes.equals(other.nodes);
    }

    /** At least one, as the answer is divided by. */
    int count(Predicate<NodeRoles> role) {
        return (int) Math.max(1, nodes.stream().filter(role).count());
    }

    /**
     * A class's reserved call slots are split between the nodes that send it, and the rest between all that draw on the
     * budget. Each of those has at least one, if there are as many, and all parts add up to the limit.
     */
    Part partOf(AccountLimits limits) {
        return parts.computeIfAbsent(limits, any -> {
            double before = nodes.subList(0, self).stream()
                    .mapToDouble(node -> weightOf(node, limits))
                    .sum();
            double own = weightOf(nodes.get(self), limits);
            var reserved = new EnumMap<TrafficClass, Double>(TrafficClass.class);
            limits.classes()
                    .forEach(trafficClass -> reserved.put(
                            trafficClass, own == 0 ? 0 : reserveOf(nodes.get(self), trafficClass, limits) / own));
            int drawing = count(node -> node.usesLimits(limits));
            int each = limits.inFlight() >= drawing ? 1 : 0;
            int rest = limits.inFlight() - each * drawing;
            int first = nodes.get(self).usesLimits(limits) ? each : 0;
            return new Part(first + slotsUpTo(before + own, rest) - slotsUpTo(before, rest), reserved);
        });
    }

    private static int slotsUpTo(double weight, int slots) {
        return (int) (weight * slots + ROUNDING);
    }

    private double weightOf(NodeRoles node, AccountLimits limits) {
        double unreserved =
                1 - nodes.stream().mapToDouble(any -> reservesOf(any, limits)).sum();
        return node.usesLimits(limits)
                ? reservesOf(node, limits) + unreserved / count(any -> any.usesLimits(limits))
                : 0;
    }

    private double reservesOf(NodeRoles node, AccountLimits limits) {
        return limits.classes().stream()
                .mapToDouble(trafficClass -> reserveOf(node, trafficClass, limits))
                .sum();
    }

    private double reserveOf(NodeRoles node, TrafficClass trafficClass, AccountLimits limits) {
        return node.sends(trafficClass)
                ? limits.share(trafficClass).reserved() / count(any -> any.sends(trafficClass))
                : 0;
    }
}
