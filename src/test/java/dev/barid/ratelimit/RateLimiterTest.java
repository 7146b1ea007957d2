package dev.barid.ratelimit;

import static dev.barid.catalog.TrafficClass.BULK;
import static dev.barid.catalog.TrafficClass.TRANSACTIONAL;
import static dev.barid.ratelimit.SimulatedCluster.MILLISECOND;
import static dev.barid.ratelimit.SimulatedCluster.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Rate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
    private static final Duration TO_CONNECT = Duration.ofSeconds(5);

    private final SimulatedCluster cluster = new SimulatedCluster();
    private final AtomicInteger wakeUps = new AtomicInteger();
    private final Runnable whenRoom = wakeUps::incrementAndGet;

    private RateLimiter limiter(String rate) {
        return new RateLimiter(AccountLimits.of("tested", Rate.parse(rate), 1_000), cluster.node(0, 1));
    }

    private List<CompletableFuture<Boolean>> send(RateLimiter limiter, TrafficClass trafficClass, int most) {
        return limiter.reserve(trafficClass, most, whenRoom).stream()
                .map(permit ->
                        limiter.take(permit, TO_CONNECT).whenComplete((any, none) -> limiter.finish(List.of(permit))))
                .toList();
    }

    @Test
    void anIdleAccountCostsNoStatementAndNoTimer() {
        RateLimiter limiter = limiter("1000/s");
        limiter.finish(limiter.reserve(BULK, 1_000, whenRoom));
        assertThat(cluster.statements).isZero();
        assertThat(cluster.hasTimers()).isFalse();

        List<CompletableFuture<Boolean>> calls = send(limiter, BULK, 100);
        cluster.run(5 * SECOND);

        assertThat(calls).hasSize(100).allMatch(call -> call.getNow(false));
        assertThat(cluster.hasTimers()).isFalse();
    }

    @Test
    void aLoneCodeWaitsForOneStatement() {
        CompletableFuture<Boolean> code = send(limiter("1/m"), TRANSACTIONAL, 1).get(0);

        cluster.run(MILLISECOND);

        assertThat(code).isCompletedWithValue(true);
        assertThat(cluster.statements).isOne();
    }

    @Test
    void aCodeTakesTheNextTokenThatWasLeasedForACampaign() {
        RateLimiter limiter = limiter("1000/s");
        send(limiter, BULK, 1_000);
        cluster.run(50 * MILLISECOND);

        CompletableFuture<Boolean> code = send(limiter, TRANSACTIONAL, 1).get(0);
        cluster.run(4 * MILLISECOND);

        assertThat(code).isCompletedWithValue(true);
    }

    @Test
    void aBusyNodeBelowItsLimitHasTokensAtHand() {
        RateLimiter limiter = limiter("50000/s");
        for (int batch = 0; batch < 110; batch++) {
            List<CompletableFuture<Boolean>> calls = send(limiter, BULK, 100);
            if (batch >= 10) {
                assertThat(calls).hasSize(100).allMatch(call -> call.getNow(false));
            }
            cluster.run(10 * MILLISECOND);
        }

        assertThat(cluster.statements).isLessThan(70);
    }

    @Test
    void aBacklogIsClaimedAFifthOfASecondAheadAndRefilledInBatches() {
        RateLimiter limiter = limiter("1000/s");
        assertThat(send(limiter, BULK, 1_000)).hasSize(192);
        assertThat(send(limiter, BULK, 1_000)).isEmpty();

        cluster.run(40 * MILLISECOND);
        assertThat(send(limiter, BULK, 1_000)).isEmpty();
        assertThat(wakeUps).hasValue(0);
        cluster.run(15 * MILLISECOND);

        assertThat(wakeUps).hasValue(1);
        assertThat(send(limiter, BULK, 1_000)).hasSizeBetween(48, 55);
    }

    @Test
    void aCallWhoseNodeHasStoodStillSinceItsClaimGetsNoToken() {
        RateLimiter limiter = limiter("100/s");
        CompletableFuture<Boolean> waiting = send(limiter, BULK, 1).get(0);
        List<Permit> claimed = limiter.reserve(BULK, 2, whenRoom);

        cluster.freeze(30 * SECOND);
        CompletableFuture<Boolean> late = limiter.take(claimed.get(0), TO_CONNECT);
        CompletableFuture<Boolean> slowToConnect = limiter.take(claimed.get(1), Duration.ofMinutes(10));
        cluster.run(SECOND);

        assertThat(waiting).isCompletedWithValue(false);
        assertThat(late).isCompletedWithValue(false);
        assertThat(slowToConnect).isCompletedWithValue(true);
    }

    @Test
    void atOneCallAMinuteATokenThatAPauseLetPassIsLeasedAgainAndCountedOnce() {
        var limiter = new RateLimiter(BudgetSimulation.limits("1/m", "2/d"), cluster.node(0, 1));
        send(limiter, TRANSACTIONAL, 1);
        cluster.run(59_900 * MILLISECOND);
        CompletableFuture<Boolean> code = send(limiter, TRANSACTIONAL, 1).get(0);
        cluster.run(100 * MILLISECOND);
        assertThat(code).isNotDone();

        cluster.freeze(SECOND);
        cluster.run(10 * MILLISECOND);

        assertThat(code).isCompletedWithValue(true);
        assertThat(limiter.isClosedTo(TRANSACTIONAL)).isTrue();
    }

    @Test
    void aRaisedLimitAppliesAtOnceAndALoweredOneCountsFromTheLastCall() {
        RateLimiter slow = limiter("1/h");
        send(slow, BULK, 1);
        cluster.run(SECOND);
        assertThat(send(slow, BULK, 1)).isEmpty();

        List<CompletableFuture<Boolean>> raised = send(limiter("100/s"), BULK, 10);
        cluster.run(SECOND);
        assertThat(raised).hasSize(10).allMatch(call -> call.getNow(false));

        CompletableFuture<Boolean> lowered = send(limiter("1/m"), BULK, 1).get(0);
        cluster.run(3 * SECOND);
        assertThat(lowered).isCompletedWithValue(false);
    }

    @Test
    void freedSlotsGoToLoginCodesThatWaitThoughACampaignAsksFirst() {
        var limiter = new RateLimiter(
                AccountLimits.of("tested", Rate.perSecond(1_000), 40),
                cluster.node(() -> new Membership(List.of(NodeRoles.ALL), 0)));
        List<Permit> ofCampaign = limiter.reserve(BULK, 1_000, whenRoom);
        assertThat(limiter.reserve(TRANSACTIONAL, 1_000, whenRoom)).hasSize(8);
        assertThat(limiter.reserve(TRANSACTIONAL, 1_000, whenRoom)).isEmpty();

        limiter.finish(ofCampaign);

        assertThat(limiter.reserve(BULK, 1_000, whenRoom)).as("its own reserve").hasSize(2);
        assertThat(limiter.reserve(TRANSACTIONAL, 10, whenRoom)).hasSize(10);
        cluster.run(250 * MILLISECOND);
        assertThat(limiter.reserve(BULK, 1_000, whenRoom))
                .as("once no code waits")
                .hasSize(16);
    }

    @Test
    void aLaneThatWaitsForSlotsIsWokenWhenAnotherNodeDies() {
        var membership = new AtomicReference<>(new Membership(List.of(NodeRoles.ALL, NodeRoles.ALL), 0));
        var limiter =
                new RateLimiter(AccountLimits.of("tested", Rate.perSecond(1_000), 40), cluster.node(membership::get));
        assertThat(limiter.reserve(BULK, 1_000, whenRoom)).hasSize(14);
        assertThat(limiter.reserve(BULK, 1_000, whenRoom)).isEmpty();
        assertThat(limiter.isShortOfSlots()).isTrue();

        membership.set(new Membership(List.of(NodeRoles.ALL), 0));
        cluster.run(250 * MILLISECOND);

        assertThat(wakeUps).hasValue(1);
        assertThat(limiter.reserve(BULK, 1_000, whenRoom)).hasSize(14);
    }
}
