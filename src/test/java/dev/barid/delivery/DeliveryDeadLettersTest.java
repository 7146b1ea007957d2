package dev.barid.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeliveryDeadLettersTest extends HubTest {
    private final Api admin = hub.admin();

    private Sent deadLetter(Api tenant, int status, String... phones) {
        twilio.setFaults(Faults.NONE.withServerError(status));
        Sent sent = tenant.sendCode("once", phones);
        sent.awaitAll("DEAD_LETTER", phones.length);
        twilio.reset();
        return sent;
    }

    private Sent inDoubt(Api tenant) {
        twilio.setFaults(Faults.NONE.withServerError(500));
        Sent sent = tenant.sendCode("risky", PHONE).await("PLANNED provider_error");
        hub.advance(Duration.ofSeconds(5));
        sent.await("DEAD_LETTER provider_error");
        twilio.reset();
        return sent;
    }

    @Test
    void theyAreListedWithReasonAndTenantAndCanBeFiltered() {
        deadLetter(shop, 503, phones(0, 3));
        inDoubt(hub.as("other"));

        Api.Answer page = admin.get("/admin/v1/dead-letters?limit=3");
        Api.Answer rest = admin.get("/admin/v1/dead-letters?cursor=" + page.at("/next_cursor"));

        assertThat(page.json().findValuesAsString("tenant")).containsExactly("shop", "shop", "shop");
        assertThat(List.of(rest.at("/data/0/tenant"), rest.at("/data/0/reason"), rest.at("/data/0/possibly_sent")))
                .containsExactly("other", "provider_error", "true");
        assertThat(admin.get("/admin/v1/dead-letters?reason=provider_error&lane=sms.transactional&account=twilio")
                        .json()
                        .path("data"))
                .hasSize(1);
        assertThat(admin.get("/admin/v1/dead-letters?tenant=limited").json().path("data"))
                .isEmpty();
    }

    @Test
    void aReplayByFilterSendsThoseThatMatchUnderTheirOwnIdsAndWithTheirSecrets() {
        Sent replayed = deadLetter(shop, 503, phones(0, 3));
        Sent left = deadLetter(hub.as("other"), 503, PHONE);
        List<String> ids = replayed.deliveries().stream()
                .map(delivery -> delivery.path("delivery_id").asString())
                .toList();

        assertThat(admin.post("/admin/v1/dead-letters/replay", "{'filter': {'tenant': 'shop'}}")
                        .at("/replayed"))
                .isEqualTo("3");

        replayed.await("DELIVERED", "DELIVERED", "DELIVERED");
        assertThat(replayed.deliveries())
                .extracting(delivery -> delivery.path("delivery_id").asString())
                .isEqualTo(ids);
        assertThat(twilio.calls()).hasSize(3).allMatch(call -> call.text().contains(TestHub.CODE));
        assertThat(left.states()).containsExactly("DEAD_LETTER provider_unavailable");
    }

    @Test
    void anExpiredDeadLetterHasLostItsSecretsAndIsNotSent() {
        Sent sent = deadLetter(shop, 503, PHONE);
        assertThat(hub.countSecrets()).isOne();
        hub.advance(Duration.ofHours(1));
        assertThat(hub.countSecrets()).isZero();

        admin.post(
                "/admin/v1/dead-letters/replay",
                "{'ids': ['" + sent.delivery().path("delivery_id").asString() + "']}");
        hub.settle();

        assertThat(sent.states()).containsExactly("EXPIRED expired");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aReplayReadsConsentAgain() {
        Sent sent = deadLetter(shop, 503, PHONE);
        TwilioCallbacks.post(
                hub.url().resolve("/webhooks/twilio"),
                Map.of("MessageSid", "SM1", "From", PHONE, "To", "+15005550006", "Body", "STOP"));

        admin.post("/admin/v1/dead-letters/replay", "{'filter': {}}");

        sent.await("SUPPRESSED opted_out");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aDiscardedOneIsAFailureUnlessItMayHaveArrived() {
        Sent unsent = deadLetter(shop, 503, PHONE);
        Sent inDoubt = inDoubt(shop);

        assertThat(admin.post("/admin/v1/dead-letters/discard", "{'filter': {}}")
                        .at("/discarded"))
                .isEqualTo("2");

        assertThat(unsent.states()).containsExactly("FAILED_PERMANENT discarded");
        assertThat(inDoubt.states()).containsExactly("UNKNOWN discarded");
        assertThat(hub.countSecrets()).isZero();
    }

    @Test
    void aReplayLeavesOneThatItsFallbackStandsInForAndADiscardLeavesThatFallback() {
        admin.post("/admin/v1/providers/smtp/pause", "");
        Sent sent = shop.sendCode("chain", withEmail(twilio.recipientFor(ForcedOutcome.UNAVAILABLE)))
                .await("DEAD_LETTER provider_unavailable", "PLANNED");

        assertThat(admin.get("/admin/v1/dead-letters").at("/data/0/fallback_id"))
                .isEqualTo(sent.deliveries().get(1).path("delivery_id").asString());
        assertThat(admin.post("/admin/v1/dead-letters/replay", "{'filter': {}}").at("/replayed"))
                .isEqualTo("0");
        admin.post("/admin/v1/dead-letters/discard", "{'filter': {}}");

        assertThat(sent.states()).containsExactly("FAILED_PERMANENT discarded", "PLANNED");
    }
}
