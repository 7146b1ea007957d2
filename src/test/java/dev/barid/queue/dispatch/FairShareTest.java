package dev.barid.queue.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barid.queue.AccountOrder;
import dev.barid.queue.FairnessKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FairShareTest {
    private final FairShare share = new FairShare(tenant -> tenant.equals("heavy") ? 3 : 1);

    private static FairnessKey flow(String tenant, String account) {
        return new FairnessKey(AccountOrder.only(account), tenant);
    }

    private Map<FairnessKey, Integer> divide(int sets, int places, FairnessKey... flows) {
        var total = new HashMap<FairnessKey, Integer>();
        IntStream.range(0, sets)
                .forEach(any -> share.divide(places, List.of(flows))
                        .forEach((fairnessKey, won) -> total.merge(fairnessKey, won, Integer::sum)));
        return total;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 500})
    void sharesFollowTheWeightsWhateverTheSizeOfASet(int places) {
        assertThat(divide(2_000 / places, places, flow("heavy", "a"), flow("light", "a"))
                        .get(flow("heavy", "a")))
                .isCloseTo(1_500, within(1));
    }

    @Test
    void aNewcomerGetsItsShareAtOnceAndNoMore() {
        divide(1_000, 100, flow("old", "a"));

        assertThat(divide(1, 10, flow("old", "a"), flow("new", "a")).values()).containsExactly(5, 5);
    }

    @Test
    void aTenantWithTwoFlowsGetsOneShareAndNeitherFlowStarves() {
        Map<FairnessKey, Integer> won = divide(1_000, 1, flow("one", "a"), flow("two", "a"), flow("two", "b"));

        assertThat(won.get(flow("one", "a"))).isEqualTo(500);
        assertThat(won.get(flow("two", "b"))).isBetween(200, 300);
    }
}
