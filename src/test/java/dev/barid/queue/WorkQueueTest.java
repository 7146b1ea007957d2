package dev.barid.queue;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.delivery.DeliveryRangeStore;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Claims, leases and the outbox, in a running hub. */
@Tag("slow")
class WorkQueueTest extends HubTest {
    /** A smaller request does not pass through the outbox. */
    private static final int SIZE = 11;

    private static final Faults SILENT = Faults.NONE.withReceipts(ReceiptMode.NONE);

    private final MessageSimulator vonage = hub.simulator.vonage();

    /** Vonage has the longer timeout, so its calls stay in flight while a test looks on. */
    private Api tenantOnVonage() {
        hub.bean(Pauses.class).pause(new Pause.Scope("twilio", "duo", null), "test");
        return hub.as("duo");
    }

    @Test
    void anAccountThatHangsHoldsUpNoOtherInItsLane() {
        vonage.setFaults(SILENT.withHang(true));
        Sent stuck = tenantOnVonage().sendCode("plain", phones(0, 100));
        try {
            eventually(() -> assertThat(vonage.calls()).isNotEmpty());

            shop.sendCode("plain", phones(100, 5)).awaitAll("DELIVERED", 5);

            assertThat(stuck.counts()).containsKey("SENDING").doesNotContainKey("UNKNOWN");
        } finally {
            hub.admin().post("/admin/v1/providers/vonage/pause", "");
            vonage.reset();
        }
    }

    @Test
    void anAcceptanceThatComesAfterItsLeaseRanOutStillCountsAndNothingIsRepeated() {
        var reply = new CompletableFuture<Boolean>();
        vonage.setFaults(SILENT);
        vonage.onCall(call -> reply.join());
        Sent sent = tenantOnVonage().sendCode("plain", PHONE);
        try {
            sent.await("SENDING");
            hub.runOutLeases();
            sent.await("UNKNOWN no_answer");
            assertThat(sent.delivery().at("/attempts/0/provider_code").asString())
                    .isEqualTo("interrupted");
            assertThat(hub.count("lease")).isZero();
        } finally {
            reply.complete(true);
        }

        sent.await("PROVIDER_ACCEPTED");
        hub.advance(Duration.ofMinutes(1));
        assertThat(sent.delivery().path("attempts").findValuesAsString("outcome"))
                .containsExactly("accepted");
        assertThat(sent.delivery().path("provider_message_id").asString())
                .isEqualTo(vonage.calls().get(0).messageId());
        assertThat(vonage.calls()).hasSize(1);
    }

    @Test
    void aResultRemovesOnlyWorkThatStillHasItsLeaseAndThatNobodyElseHasLocked() {
        var lane = Lane.parse("unread.normal");
        WorkStore store = hub.bean(WorkStore.class);
        List<UUID> ids =
                Stream.generate(() -> Ids.at(hub.clock.instant())).limit(4).toList();
        Function<List<UUID>, Lease> claim = work ->
                hub.bean(LeaseStore.class).claim(lane, "twilio", work, Duration.ofHours(1), hub.clock.instant());

        Set<UUID> removed = hub.bean(Database.class).inTransaction(Pool.BACKGROUND, () -> {
            store.addQuietly(ids.stream()
                    .map(id -> Work.of(id, lane, "shop", "twilio", List.of()))
                    .toList());
            Lease first = claim.apply(ids.subList(0, 3));
            Lease second = claim.apply(ids.subList(2, 4));
            store.lock(List.of(ids.get(1)));
            return store.removeUntouched(
                    Map.of(ids.get(0), first, ids.get(1), first, ids.get(2), first, ids.get(3), second));
        });

        assertThat(removed).containsExactlyInAnyOrder(ids.get(0), ids.get(3));
        assertThat(store.read(ids)).extracting(Work::id).containsExactlyInAnyOrder(ids.get(1), ids.get(2));
    }

    @Test
    void aLeaseThatCannotBeTakenBackHoldsUpNoOther() throws Exception {
        hub.withRouteStopped("sms.bulk", () -> {
            List<Sent> sent = Stream.of(phones(0, 3))
                    .map(phone -> shop.sendCode("news", phone).await("PLANNED"))
                    .toList();
            hub.bean(Database.class).runInTransaction(Pool.BACKGROUND, () -> {
                for (Sent each : sent) {
                    List<UUID> work =
                            hub.bean(DeliveryRangeStore.class).withWork(UUID.fromString(each.id()), false, Ids.MAX, 1);
                    hub.bean(LeaseStore.class)
                            .claim(Lane.parse("sms.bulk"), "twilio", work, Duration.ZERO, hub.clock.instant());
                }
                hub.jdbc()
                        .sql("UPDATE work SET data = '[]' WHERE group_id = ?::uuid")
                        .param(sent.get(1).id())
                        .update();
            });

            sent.get(0).await("UNKNOWN no_answer");
            sent.get(2).await("UNKNOWN no_answer");
            eventually(
                    () -> assertThat(hub.takeErrorsLogged()).containsExactly("Taking back a lease of sms.bulk failed"));
            assertThat(hub.count("lease")).isOne();
        });
    }

    @Test
    void aFaultySubjectIsPutOffAloneAndTheOthersOfItsEntryAreDone() throws Exception {
        var sent = new ArrayList<Sent>();
        hub.withRouteStopped("fanout.normal", () -> {
            IntStream.range(0, 3).forEach(index -> sent.add(shop.sendCode("nudge", phones(index * SIZE, SIZE))));
            List<UUID> ids =
                    sent.stream().map(each -> UUID.fromString(each.id())).toList();
            hub.bean(Database.class).runInTransaction(Pool.BACKGROUND, () -> {
                hub.bean(WorkStore.class).remove(ids);
                hub.bean(OutboxEntries.class).add(Lane.parse("fanout.normal"), ids);
            });
            changeRecipients(sent.get(1), "addressees || 'x'::bytea");
        });

        sent.get(0).awaitAll("DELIVERED", SIZE);
        sent.get(2).awaitAll("DELIVERED", SIZE);
        hub.settle();
        assertThat(sent.get(1).state()).isEqualTo("ACCEPTED");
        assertThat(hub.takeErrorsLogged()).containsExactly("fanout.normal failed");

        changeRecipients(sent.get(1), "substring(addressees FOR length(addressees) - 1)");
        hub.advance(Duration.ofMinutes(1));
        sent.get(1).awaitAll("DELIVERED", SIZE);
        assertThat(twilio.calls()).extracting(MessageCall::to).containsExactlyInAnyOrder(phones(0, 3 * SIZE));
    }

    private void changeRecipients(Sent sent, String value) {
        hub.jdbc()
                .sql("UPDATE notification SET addressees = " + value + " WHERE id = ?::uuid")
                .param(sent.id())
                .update();
    }
}
