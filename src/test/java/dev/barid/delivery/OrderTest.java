package dev.barid.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Crowd;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderTest extends HubTest {
    private Sent step(String phone, int number) {
        return shop.send(
                "{'notification_type': 'steps', 'template_params': {'code': '%d'}, 'recipients': [{'user_id': 'u%s', 'phone': '%s'}]}"
                        .formatted(number, phone, phone));
    }

    private List<String> takenFor(String phone) {
        return twilio.callsTo(phone).stream()
                .filter(MessageCall::accepted)
                .map(MessageCall::text)
                .toList();
    }

    @Test
    void laterOnesWaitForARetryAndNobodyElseDoes() {
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("5"));
        step(PHONE, 1).await("PLANNED throttled");
        twilio.setFaults(Faults.NONE);

        Sent second = step(PHONE, 2).await("PLANNED awaiting_earlier");
        Sent third = step(PHONE, 3);
        step("+447400999999", 1).await("DELIVERED");
        shop.sendCode("single", PHONE).await("DELIVERED");
        assertThat(second.delivery().path("next_attempt_at").isNull()).isTrue();

        hub.advance(Duration.ofSeconds(10));

        third.await("DELIVERED");
        assertThat(takenFor(PHONE)).containsExactly("Code " + TestHub.CODE, "Code 1", "Code 2", "Code 3");
    }

    @Test
    void aBurstToManyUsersArrivesInOrderForEach() {
        twilio.setFaults(Faults.NONE.withLatency(Duration.ofMillis(20)));
        var numbers = new AtomicInteger();
        String[] phones = phones(0, 5);

        try (var crowd = new Crowd(phones.length)) {
            crowd.run(() -> {
                String phone = phones[numbers.getAndIncrement()];
                return IntStream.range(0, 8)
                        .mapToObj(number -> step(phone, number))
                        .toList();
            });
        }
        hub.settle();

        assertThat(phones)
                .allSatisfy(phone -> assertThat(takenFor(phone))
                        .isEqualTo(IntStream.range(0, 8)
                                .mapToObj("Code %d"::formatted)
                                .toList()));
    }

    @Test
    void oneThatIsUnknownOrCancelledBlocksNoOne() {
        String silent = twilio.recipientFor(ForcedOutcome.GATEWAY_TIMEOUT);
        step(silent, 1).await("UNKNOWN no_answer");
        step(silent, 2).await("UNKNOWN no_answer");

        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("5"));
        Sent first = step(PHONE, 1).await("PLANNED throttled");
        twilio.setFaults(Faults.NONE);
        Sent second = step(PHONE, 2).await("PLANNED awaiting_earlier");
        first.steer("cancel");

        second.await("DELIVERED");
    }
}
