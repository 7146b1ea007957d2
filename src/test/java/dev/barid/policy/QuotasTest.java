package dev.barid.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.delivery.Quotas;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Crowd;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class QuotasTest extends HubTest {
    @Test
    void aCapHoldsUnderRacingRequestsAndNoFallbackGetsAroundIt() {
        List<Sent> sent;
        try (var crowd = new Crowd(20)) {
            sent = crowd.run(() -> shop.sendCode("capped", withEmail(PHONE)));
        }
        hub.settle();

        assertThat(sent.stream().flatMap(one -> one.states().stream()))
                .hasSize(20)
                .filteredOn("SUPPRESSED frequency_cap"::equals)
                .hasSize(18);
        assertThat(twilio.calls()).hasSize(2);
        assertThat(smtp.calls()).isEmpty();
    }

    @Test
    void aCapCountsByUserAndByAddressOverASlidingWindow() {
        String user = "{'user_id': '%s', 'phone': '%s'}";
        shop.sendCode("capped", user.formatted("u1", PHONE)).await("DELIVERED");
        hub.advance(Duration.ofMinutes(30));
        shop.sendCode("capped", user.formatted("u1", PHONE)).await("DELIVERED");

        shop.sendCode("capped", user.formatted("u1", "+447400999999")).await("SUPPRESSED frequency_cap");
        shop.sendCode("capped", user.formatted("u2", PHONE)).await("SUPPRESSED frequency_cap");
        hub.as("other").sendCode("capped", user.formatted("u1", PHONE)).await("DELIVERED");

        hub.advance(Duration.ofMinutes(30));
        hub.bean(Quotas.class).deleteExpired();
        shop.sendCode("capped", user.formatted("u1", PHONE)).await("DELIVERED");
        shop.sendCode("capped", user.formatted("u1", PHONE)).await("SUPPRESSED frequency_cap");
    }

    @Test
    void aRetryIsNoDuplicateOfItselfAndWhatWasNeverSentIsNoneOfAnother() {
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("5"));
        Sent cancelled = shop.sendCode("single", PHONE).await("PLANNED throttled");
        cancelled.steer("cancel");
        Sent retried = shop.sendCode("single", PHONE).await("PLANNED throttled");
        twilio.setFaults(Faults.NONE);

        hub.advance(Duration.ofSeconds(10));

        retried.await("DELIVERED");
    }

    @Test
    void aDeadLetterThatWasNeverSentCountsTowardNothingOnceDiscarded() {
        twilio.setFaults(Faults.NONE.withServerError(503));
        Sent dead = shop.sendCode("rationed", PHONE).await("DEAD_LETTER provider_unavailable");
        twilio.setFaults(Faults.NONE);

        hub.admin()
                .given(
                        "POST",
                        "/admin/v1/dead-letters/discard",
                        "{'ids': ['" + dead.delivery().path("delivery_id").asString() + "']}");
        dead.await("FAILED_PERMANENT discarded");

        shop.sendCode("rationed", PHONE).await("DELIVERED");
        shop.sendCode("rationed", PHONE).await("SUPPRESSED duplicate");
    }

    @Test
    void whatExpiredUnsentCountsTowardNothing() {
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("5"));
        Sent waiting = shop.send(
                        "{'notification_type': 'single', 'template_params': {'code': '%s'}, 'recipients': [{'phone': '%s'}], 'expire_at': '%s'}"
                                .formatted(
                                        TestHub.CODE, PHONE, hub.clock.instant().plusSeconds(10)))
                .await("PLANNED throttled");
        hub.advance(Duration.ofSeconds(11));
        waiting.await("EXPIRED expired");
        twilio.setFaults(Faults.NONE);

        shop.sendCode("single", PHONE).await("DELIVERED");
    }

    @Test
    void theSameParametersWithinTheWindowAreADuplicate() {
        shop.sendCode("single", PHONE).await("DELIVERED");

        shop.sendCode("single", PHONE).await("SUPPRESSED duplicate");
        shop.send("{'notification_type': 'single', 'recipients': [{'phone': '%s', 'params': {'code': '%s'}}]}"
                        .formatted(PHONE, TestHub.CODE))
                .await("SUPPRESSED duplicate");
        shop.send("{'notification_type': 'single', 'recipients': [{'phone': '%s', 'params': {'code': '2'}}]}"
                        .formatted(PHONE))
                .await("DELIVERED");

        hub.advance(Duration.ofSeconds(30));
        shop.sendCode("single", PHONE).await("DELIVERED");
    }
}
