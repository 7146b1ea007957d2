package dev.barid.delivery;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.queue.LaneRun;
import dev.barid.queue.LaneRuns;
import dev.barid.queue.outbox.Outbox;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Judged by the order of calls at the simulator. Everything is planned under a pause, so nothing depends on speed. */
@Tag("slow")
class FairnessTest extends HubTest {
    @BeforeEach
    void pause() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        hub.admin().post("/admin/v1/pause", "{'class': 'bulk'}");
    }

    private List<MessageCall> firstCalls(int count) {
        hub.settle();
        hub.admin().post("/admin/v1/resume", "{'class': 'bulk'}");
        eventually(() -> assertThat(twilio.calls()).hasSizeGreaterThanOrEqualTo(count));
        hub.admin().post("/admin/v1/pause", "{'class': 'bulk'}");
        return twilio.calls().subList(0, count);
    }

    @Test
    void tenantsShareALaneByWeightHoweverMuchEachHasWaiting() {
        IntStream.range(0, 5).forEach(batch -> shop.sendCode("news", phones(batch * 1_000, 1_000)));
        hub.as("heavy").sendCode("news", phones(10_000, 1_000));

        Map<String, Long> bySender = firstCalls(1_000).stream().collect(groupingBy(MessageCall::from, counting()));

        assertThat(bySender.get("Heavy")).isBetween(700L, 800L);
    }

    @Test
    void aSmallSendIsNotStuckBehindItsTenantsBigOneThatIsUnderWay() {
        shop.sendCode("news", phones(0, 1_000));
        shop.sendCode("news", phones(1_000, 1_000));
        firstCalls(100);
        hub.settle();
        twilio.reset();
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));

        shop.sendCode("news", phones(50_000, 20));

        assertThat(firstCalls(300)).extracting(MessageCall::to).contains(phones(50_000, 20));
    }

    @Test
    void oneTenantsBacklogOfRequestsDoesNotHoldUpTheFanOutOfAnothers() throws Exception {
        hub.withRouteStopped("fanout.bulk", () -> {
            IntStream.range(0, 15).forEach(batch -> shop.sendCode("news", phones(batch * 100, 100)));
            hub.as("heavy").sendCode("news", phones(10_000, 100));

            LaneRun run = hub.bean(LaneRuns.class).begin("fanout.bulk");
            try {
                hub.bean(Outbox.class).processNext(run);
            } finally {
                run.end();
            }

            assertThat(hub.countDeliveries("tenant = 'heavy'")).isEqualTo(100);
            assertThat(hub.countDeliveries("tenant = 'shop'")).isLessThan(1_500);
        });
    }
}
