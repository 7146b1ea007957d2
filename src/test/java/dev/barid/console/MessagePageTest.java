package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Each cause is gone again before its page is read, so the page can only have it from what was stored. */
class MessagePageTest extends HubTest {
    private static final Duration PAST_EXPIRY = Duration.ofMinutes(61);

    private final ConsoleSession support = ConsoleSession.as(hub, "support");

    private static String pathOf(Sent sent) {
        return "/console/deliveries/" + sent.delivery().path("delivery_id").asString();
    }

    private String pageOf(Sent sent) {
        return support.text(pathOf(sent));
    }

    /** With no wait for the hub to settle first, as some of these lanes never do. */
    private void expire(Sent sent) {
        hub.clock.advance(PAST_EXPIRY);
        sent.await("EXPIRED expired");
    }

    @Test
    void anExpiredMessageSaysWhoHadPausedWhatAndOneThatArrivedStoresNoCause() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.admin().post("/admin/v1/pause", "{'tenant': 'shop', 'class': 'transactional'}");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");
        assertThat(pageOf(sent)).contains("It has not been sent yet.", "This work is on hold: paused by admin.");

        expire(sent);
        hub.admin().post("/admin/v1/resume", "{'tenant': 'shop'}");

        String cause = "This work was on hold: paused by admin. The pause covered all transactional messages of shop.";
        assertThat(pageOf(sent)).contains("It was not sent in time.", cause);
        assertThat(support.text("/console/notifications/" + sent.id())).contains(cause);
        assertThat(hub.count("delivery_state WHERE expiry_causes IS NOT NULL")).isOne();
    }

    @Test
    void anExpiredMessageSaysThatItsAccountWasRefusedThoughItWasNeverTriedItself() {
        twilio.setFaults(Faults.NONE.withRefusedLogin(true));
        Sent tried = shop.sendCode("plain", PHONE).await("PLANNED account_incident");
        Sent untried = shop.sendCode("plain", "+447400100001").await("PLANNED");

        expire(tried);
        untried.await("EXPIRED expired");
        twilio.reset();
        hub.admin().post("/admin/v1/providers/twilio/resume", "");

        assertThat(pageOf(untried))
                .contains("The account twilio was on hold", "Twilio rejected the credentials (error 20003).")
                .doesNotContain("Attempt");
        assertThat(pageOf(tried))
                .contains("failed, as the provider refused the account. Twilio rejected the credentials");
    }

    @Test
    void anExpiredMessageSaysThatItsBreakerWasOpen() {
        var breaker = hub.bean(AccountHealth.class)
                .circuitOf(hub.bean(Accounts.class).named("twilio").orElseThrow());
        breaker.transitionToForcedOpenState();
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");

        expire(sent);
        breaker.reset();

        assertThat(pageOf(sent)).contains("The account twilio was on hold, as its provider kept failing.");
    }

    @Test
    void anExpiredMessageSaysHowItsLastAttemptFailed() {
        Sent sent = shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.UNAVAILABLE))
                .await("PLANNED provider_unavailable");

        expire(sent);

        assertThat(pageOf(sent)).contains("ran out. The provider was unavailable, or could not be reached.");
    }

    @Test
    void anExpiredMessageSaysThatItOnlyWaitedForItsTurn() throws Exception {
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");

        hub.withRouteStopped("sms.transactional", () -> {
            hub.admin().post("/admin/v1/providers/twilio/resume", "");
            hub.clock.advance(PAST_EXPIRY);
        });
        sent.await("EXPIRED expired");

        assertThat(pageOf(sent)).contains("waiting for its turn under the sending limit of the account twilio");
    }

    @Test
    void anExpiredMessageSaysThatItsRequestWasSplitTooLate() throws Exception {
        var sent = new Sent[1];
        hub.withRouteStopped("fanout.transactional", () -> {
            sent[0] = shop.sendCode("plain", phones(0, 11));
            hub.clock.advance(PAST_EXPIRY);
        });

        eventually(() -> assertThat(support.text("/console/notifications/" + sent[0].id()))
                .contains("The hub got to the request only after that time."));
    }

    @Test
    void aMessageThatMayHaveBeenSentIsNotCalledUnsentAndReplayIsOfferedOnlyWhereItWorks() {
        ConsoleSession admin = ConsoleSession.as(hub, "admin");
        Sent inDoubt = shop.sendCode("risky", twilio.recipientFor(ForcedOutcome.SERVER_ERROR))
                .await("PLANNED provider_error");
        Sent dead = shop.sendCode("chain", twilio.recipientFor(ForcedOutcome.UNAVAILABLE))
                .await("DEAD_LETTER provider_unavailable");

        assertThat(pageOf(inDoubt))
                .containsSubsequence("It may have been sent already.", "Attempt 1", "It may have been sent.")
                .doesNotContain("not been sent");
        assertThat(pageOf(dead)).contains("An admin can have it sent again").doesNotContainIgnoringCase("replay");
        assertThat(admin.get(pathOf(dead)).body()).contains("<button>Replay</button>");

        hub.clock.advance(PAST_EXPIRY);

        assertThat(ConsoleSession.as(hub, "admin").text(pathOf(dead)))
                .contains("The hub gave up on it.")
                .doesNotContain("Replay", "sent again");
    }
}
