package dev.barid.ratelimit;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Accounts;
import dev.barid.account.RateLimiters;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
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
    void nodesThatRaceForOneBudgetNeverGetPermitsCloserThanItsSpacing() {
        AccountLimits limits = BudgetSimulation.limits("1000/s");
        List<Long> permits;
        try (var nodes = new Crowd(3)) {
            permits = nodes
                    .run(() -> {
                        var node = new SharedRateLimitState(
                                hub.bean(RateLimitStore.class), hub.bean(DatabaseTime.class), limits);
                        return Stream.generate(() -> node.book(Map.of(TrafficClass.NORMAL, 3))
                                        .permits()
                                        .getOrDefault(TrafficClass.NORMAL, List.of()))
                                .flatMap(List::stream)
                                .limit(150)
                                .toList();
                    })
                    .stream()
                    .flatMap(List::stream)
                    .sorted()
                    .toList();
        }

        assertThat(IntStream.range(1, 450)
                        .mapToLong(index -> permits.get(index) - permits.get(index - 1))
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
    void aCallWhoseNodeHasStoodStillSinceItsClaimGetsNoNewPermit() {
        RateLimiter rateLimiter = hub.bean(RateLimiters.class)
                .of(hub.bean(Accounts.class).named("twilio").orElseThrow().limits());
        long halfAMinuteAgo =
                hub.bean(DatabaseTime.class).now() - Duration.ofSeconds(30).toNanos();

        assertThat(rateLimiter.awaitTurn(new Permit(TrafficClass.BULK, halfAMinuteAgo), Duration.ofSeconds(5)))
                .isFalse();
        eventually(() -> assertThat(
                        rateLimiter.awaitTurn(new Permit(TrafficClass.BULK, halfAMinuteAgo), Duration.ofMinutes(10)))
                .isTrue());
    }

    @Test
    void anAllowanceIsSpentByCallsAndNotByPermitsThatWentUnused() {
        AccountLimits paced = BudgetSimulation.limits("1000/s", "10/h");
        var limits = new AccountLimits("with-allowance", paced.rate(), 8, paced.allowances(), paced.shares());
        try (var rateLimiter = new RateLimiter(
                limits,
                hub.bean(RateLimitStore.class),
                hub.bean(DatabaseTime.class),
                hub.bean(NodeHeartbeats.class),
                hub.bean(Alerts.class),
                hub.bean(ThrottledLog.class))) {
            Supplier<List<Permit>> next =
                    () -> rateLimiter.acquire(TrafficClass.TRANSACTIONAL, 1, Duration.ofMinutes(1));
            Stream.generate(next).limit(25).forEach(rateLimiter::finish);

            Stream.generate(next).limit(10).forEach(permits -> {
                assertThat(rateLimiter.awaitTurn(permits.get(0), Duration.ofSeconds(5)))
                        .isTrue();
                rateLimiter.finish(permits);
            });

            assertThat(rateLimiter.isClosedTo(TrafficClass.TRANSACTIONAL)).isTrue();
        }
        eventually(() -> assertThat(hub.alerts()).contains("allowance_spent with-allowance"));
    }
}
