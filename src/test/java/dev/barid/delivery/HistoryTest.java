package dev.barid.delivery;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.crypto.Encrypted;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is written of a delivery, and what follows from it with no write. */
@Tag("slow")
class HistoryTest extends HubTest {
    private static final Duration PAST_THE_WINDOW = Duration.ofDays(4);

    private Sent acceptedLetterOf(Api tenant) {
        Sent sent = tenant.sendCode("letter", "{'email': '" + EMAIL + "'}").await("PROVIDER_ACCEPTED");
        hub.settle();
        return sent;
    }

    private List<String> rowVersions() {
        return hub.jdbc()
                .sql("SELECT ctid || ' ' || xmin FROM delivery")
                .query(String.class)
                .list();
    }

    private void assertOnlyTheFirstOutcomeIsStored() {
        assertThat(hub.count("delivery")).isOne();
        eventually(() -> assertThat(List.of("work WHERE group_id IS NOT NULL", "lease", "attempt", "delivery_state"))
                .allSatisfy(table -> assertThat(hub.count(table)).as(table).isZero()));
    }

    @Test
    void aDeliveryKeepsNoAddressThatItCannotBeSentTo() {
        Sent sent = shop.sendCode("letter", "{'email': '" + EMAIL + "', 'phone': '" + PHONE + "'}")
                .await("PROVIDER_ACCEPTED");

        UUID id = UUID.fromString(sent.deliveries().get(0).path("delivery_id").asString());
        Delivery stored = hub.bean(DeliveryStore.class).find("shop", id).orElseThrow();
        assertThat(hub.bean(DeliveryPlanner.class).addresseeOf(stored).contact().addresses())
                .containsExactly(EMAIL);
        assertThat(stored.otherHashes).as("by which an erasure finds it").hasSize(1);
    }

    @Test
    void aPlainDeliveryIsOneRowWhichAlsoStandsForItsAttempt() {
        Sent sent = acceptedLetterOf(shop);

        assertOnlyTheFirstOutcomeIsStored();
        assertThat(sent.delivery().path("attempts")).singleElement().satisfies(attempt -> {
            assertThat(attempt.path("outcome").asString()).isEqualTo("accepted");
            assertThat(attempt.path("provider").asString()).isEqualTo("smtp");
        });
    }

    @Test
    void aReceiptLeavesTheFirstOutcomeAsItWasWritten() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Sent sent = shop.sendCode("plain", PHONE).await("PROVIDER_ACCEPTED");
        List<String> written = rowVersions();

        twilio.releaseHeldReceipts();

        sent.await("DELIVERED");
        hub.settle();
        assertThat(rowVersions()).hasSize(1).isEqualTo(written);
        assertThat(hub.count("work WHERE group_id IS NOT NULL")).isZero();
        eventually(() -> assertThat(hub.count("delivery_event WHERE report = 'accepted'"))
                .isOne());
        assertThat(hub.count("delivery_event WHERE report = 'delivered' AND raw IS NOT NULL"))
                .isOne();
    }

    @Test
    void withNobodyToTellTheEndOfTheWaitForAReceiptFollowsFromTheTime() {
        Sent sent = acceptedLetterOf(shop);
        List<String> written = rowVersions();

        hub.advance(PAST_THE_WINDOW);

        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED delivery_unknown");
        assertThat(sent.delivery().path("version").asInt()).isEqualTo(2);
        assertThat(rowVersions()).isEqualTo(written);
        assertOnlyTheFirstOutcomeIsStored();
    }

    @Test
    void aTenantWithCallbacksIsToldOnceOfTheEndOfTheWait() {
        Sent sent = acceptedLetterOf(hub.as("told"));

        hub.advance(PAST_THE_WINDOW);
        hub.advance(PAST_THE_WINDOW);

        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED delivery_unknown");
        assertThat(sent.delivery().path("version").asInt()).isEqualTo(2);
        assertThat(hub.receiver.posts())
                .filteredOn(post -> post.body().contains(sent.id()))
                .extracting(post -> post.json().at("/data/version") + " "
                        + post.json().at("/data/status_reason").asString(""))
                .containsExactly("1 ", "2 delivery_unknown");
        assertThat(hub.count("work WHERE group_id IS NOT NULL")).isZero();
    }

    @Test
    void largeParametersReachAFallbackThoughTheFirstDeliveryHasLeftTheQueue() {
        Sent sent = shop.send("""
                {'notification_type': 'shipment.delivered', 'recipients': [{'email': '%s', 'phone': '%s',
                 'params': {'tracking_number': 'LV1', 'order_id': '%s'}}]}
                """.formatted(
                        smtp.recipientFor(ForcedOutcome.INVALID_RECIPIENT), PHONE, "7".repeat(Encrypted.SMALL_BYTES)));

        sent.await("FAILED_PERMANENT invalid_address", "DELIVERED");
        assertThat(twilio.calls()).singleElement().matches(call -> call.text().contains("LV1"));
    }
}
