package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountErrorStore;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.ratelimit.Permit;
import dev.barid.ratelimit.RateLimiter;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.HubTest;
import dev.barid.testing.TestHub;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccountPageTest extends HubTest {
    private static final String PAGE = "/console/accounts/twilio";

    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    @BeforeEach
    void forgetEarlierErrors() {
        forgetErrorsAndTests(hub);
    }

    static void forgetErrorsAndTests(TestHub hub) {
        hub.bean(AccountErrorStore.class).save();
        hub.jdbc().sql("DELETE FROM account_error").update();
        hub.jdbc().sql("DELETE FROM test_message").update();
    }

    private HttpResponse<String> sendTest(String to) {
        return admin.post(PAGE + "/test", "tenant=shop&to=" + URLEncoder.encode(to, UTF_8));
    }

    @Test
    void errorsOfRepliesAndOfReceiptsAreCountedByCodeForADay() {
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.INVALID_RECIPIENT))
                .await("FAILED_PERMANENT invalid_address");
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.UNDELIVERED));
        eventually(() -> assertThat(admin.text(PAGE))
                .contains("Twilio says that the phone number is not valid (error 21211) 1 1")
                .containsPattern("\\(error 3\\d{4}\\)\\D+1 1"));

        hub.advance(Duration.ofMinutes(11));
        assertThat(admin.text(PAGE)).contains("(error 21211) 0 1");

        hub.advance(Duration.ofDays(1));
        assertThat(admin.text(PAGE)).contains("No error in the last 24 hours.");
    }

    @Test
    void everyAccountHasAPageThatShowsNoSecret() {
        hub.bean(Accounts.class)
                .all()
                .forEach(account -> assertThat(admin.text("/console/accounts/" + account.name()))
                        .contains("Limits", "File")
                        .doesNotContain("simulator-", "whsec_"));
        assertThat(admin.get("/console/accounts/nothing").statusCode()).isEqualTo(404);
        assertThat(admin.post("/console/accounts/inbox/test", "tenant=shop&to=x")
                        .statusCode())
                .isEqualTo(409);
        assertThat(ConsoleSession.as(hub, "support").text(PAGE))
                .contains("providers/twilio.yaml")
                .doesNotContain("Send a test", "Pause");
    }

    @Test
    void noTestGoesToSomeoneWhoHasOptedOut() {
        text("SM1", "+15005550006", "STOP");

        assertThat(sendTest(PHONE).body()).contains("has opted out");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void noTestPassesAnOperatorsPause() {
        hub.admin().given("POST", "/admin/v1/hub/pause", "");

        assertThat(sendTest(PHONE).body()).contains("An operator has paused this work");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void noTestGoesWhileTheAccountsCallSlotsAreTaken() {
        Account account = hub.bean(Accounts.class).named("twilio").orElseThrow();
        RateLimiter limiter = hub.bean(RateLimiters.class).of(account.limits());
        var taken = new ArrayList<Permit>();
        try {
            taken.addAll(limiter.acquire(
                    TrafficClass.TRANSACTIONAL, account.limits().inFlight(), RateLimiter.PERMIT_TIMEOUT));

            assertThat(sendTest(PHONE).statusCode()).isEqualTo(429);
            assertThat(twilio.calls()).isEmpty();
        } finally {
            limiter.finish(taken);
        }
    }

    @Test
    void aTestIsOnRecordWithoutItsAddressAndItsReceiptsAreNoStrayEvents() {
        assertThat(sendTest(PHONE).body()).contains("Twilio took the message");

        eventually(() -> assertThat(admin.text(PAGE)).contains("admin Delivered"));
        assertThat(twilio.callsTo(PHONE)).hasSize(1);
        assertThat(hub.count("unmatched_event")).isZero();
        assertThat(admin.text("/console/actions"))
                .contains("test account twilio as shop")
                .doesNotContain("7400");
    }

    @Test
    void theRunbookHasEveryAlertInPlainText() {
        String page = admin.get("/console/runbook").body();

        assertThat(Alert.Kind.values()).allSatisfy(kind -> assertThat(page).contains("id=\"" + kind + "\""));
        assertThat(admin.text("/console/runbook"))
                .contains("Raise limits")
                .doesNotContain("](", "&#x60;", "**", "##", "|");
    }
}
