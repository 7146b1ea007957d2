package dev.barid.ratelimit;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Crowd;
import dev.barid.testing.HubTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedBudgetTest extends HubTest {
    @Test
    void nodesThatRaceForOneBudgetNeverGetTokensCloserThanItsSpacing() {
        AccountLimits limits = BudgetSimulation.limits("1000/s");
        LimiterContext context = hub.bean(RateLimiterFactory.class).context();
        var request = new RateLease.Request(Map.of(TrafficClass.NORMAL, new int[] {1, 1, 1}), false, List.of());
        List<Long> tokens;
        try (var nodes = new Crowd(3)) {
            tokens = nodes
                    .run(() -> {
                        var node = new SharedRateLimitState(limits, context);
                        return Stream.generate(() -> node.lease(request).tokens())
                                .flatMap(List::stream)
                                .map(Token::time)
                                .limit(150)
                                .toList();
                    })
                    .stream()
                    .flatMap(List::stream)
                    .sorted()
                    .toList();
        }

        assertThat(IntStream.range(1, 450)
                        .mapToLong(index -> tokens.get(index) - tokens.get(index - 1))
                        .min()
                        .orElseThrow())
                .isGreaterThanOrEqualTo(1_045_000);
    }

    @Test
    void callsInFlightNeverExceedTheirSlotsAndACampaignLeavesTheReservedOnes() {
        twilio.setFaults(Faults.NONE.withHang(true).withReceipts(dev.barid.simulator.core.faults.ReceiptMode.NONE));
        shop.sendCode("news", phones(0, 100));
        // Of 32 slots, 6 are reserved for transactional work and 3 for normal.
        eventually(() -> assertThat(twilio.calls()).hasSizeGreaterThanOrEqualTo(23));

        shop.sendCode("plain", PHONE);
        eventually(() -> assertThat(twilio.callsTo(PHONE)).hasSize(1));

        int calls = twilio.calls().size();
        assertThat(calls - hub.count("attempt")).isLessThanOrEqualTo(24);
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        twilio.reset();
    }

    @Test
    void anAllowanceIsSpentByCallsAndNotByPermitsThatWentUnused() {
        RateLimiter rateLimiter = withAllowance("with-allowance");
        Supplier<List<Permit>> next = () -> rateLimiter.acquire(TrafficClass.TRANSACTIONAL, 1, Duration.ofMinutes(1));

        Stream.generate(next).limit(25).forEach(rateLimiter::finish);
        Stream.generate(next).limit(10).forEach(permits -> {
            assertThat(rateLimiter.take(permits.get(0), Duration.ofSeconds(5)).join())
                    .isTrue();
            rateLimiter.finish(permits);
        });

        assertThat(rateLimiter.isClosedTo(TrafficClass.TRANSACTIONAL)).isTrue();
        eventually(() -> assertThat(hub.alerts()).contains("allowance_spent with-allowance"));
    }

    @Test
    void whatAnEarlierReleaseSpentOfAnAllowanceStillCounts() {
        long now = hub.bean(ClusterClock.class).now();
        hub.jdbc()
                .sql("INSERT INTO budget VALUES ('released', 7, ?::json)")
                .param("""
                        {"last_permit": %d, "next_free": %d, "reserve_due": {"transactional": %1$d}, "ceiling_due": {},
                         "slowdown": {"factor": 1.0, "since": 0, "hold_until": 0},
                         "spending": {"slices": {"3600s transactional": {"%d": 9}}}}
                        """.formatted(
                        now, now + 1_045_000, now / Duration.ofSeconds(150).toNanos()))
                .update();
        RateLimiter rateLimiter = withAllowance("released");

        List<Permit> permits = rateLimiter.reserve(TrafficClass.TRANSACTIONAL, 2, () -> {});

        assertThat(permits)
                .map(permit -> rateLimiter.take(permit, Duration.ofSeconds(5)).join())
                .containsExactly(true, false);
        assertThat(rateLimiter.isClosedTo(TrafficClass.TRANSACTIONAL)).isTrue();
    }

    private RateLimiter withAllowance(String budget) {
        AccountLimits paced = BudgetSimulation.limits("1000/s", "10/h");
        return hub.bean(RateLimiterFactory.class)
                .forAccount(new AccountLimits(budget, paced.rate(), 8, paced.allowances(), paced.shares()));
    }
}
