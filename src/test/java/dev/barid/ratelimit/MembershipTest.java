package dev.barid.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Rate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MembershipTest {

    private static AccountLimits limits(int inFlight) {
        return AccountLimits.of("account", Rate.perSecond(100), inFlight);
    }

    private static List<Membership.Part> parts(List<NodeRoles> nodes, int inFlight) {
        return IntStream.range(0, nodes.size())
                .mapToObj(self -> new Membership(nodes, self).partOf(limits(inFlight)))
                .toList();
    }

    @Property(tries = 300, seed = "1")
    void thePartsOfAnyNodesAddUpToTheLimit(
            @ForAll @Size(max = 12) List<Set<TrafficClass>> others,
            @ForAll @IntRange(min = 1, max = 300) int inFlight) {
        List<NodeRoles> nodes = Stream.concat(
                        others.stream().map(classes -> new NodeRoles(true, true, classes)), Stream.of(NodeRoles.ALL))
                .toList();

        assertThat(parts(nodes, inFlight).stream()
                        .mapToInt(Membership.Part::slots)
                        .sum())
                .isEqualTo(inFlight);
        assertThat(IntStream.range(0, nodes.size())
                        .filter(node ->
                                inFlight >= nodes.size() && nodes.get(node).usesLimits(limits(inFlight))))
                .allSatisfy(node ->
                        assertThat(parts(nodes, inFlight).get(node).slots()).isPositive());
    }

    @Test
    void equalNodesHaveEqualParts() {
        assertThat(parts(Collections.nCopies(3, NodeRoles.ALL), 100))
                .extracting(Membership.Part::slots)
                .containsExactlyInAnyOrder(33, 33, 34);
    }

    @Test
    void theOnlyNodeOfAClassHasItsWholeReserveAndOneThatSendsNothingHasNothing() {
        var nodes = new ArrayList<>(
                List.of(NodeRoles.named(List.of("transactional")), NodeRoles.named(List.of("api", "live"))));
        nodes.addAll(Collections.nCopies(4, NodeRoles.named(List.of("normal", "bulk"))));

        List<Membership.Part> parts = parts(nodes, 105);

        // Each sender has one. Of the other 100, 20 are reserved for it, and it has a fifth of the 65 that are not
        // reserved.
        assertThat(parts.get(0).slots()).isEqualTo(34);
        assertThat(new ConcurrencyLimit(limits(100), () -> parts.get(0), () -> 0).free(TrafficClass.TRANSACTIONAL))
                .isEqualTo(34);
        assertThat(parts.get(1).slots()).isZero();
    }
}
