package dev.barid.monitoring;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import dev.barid.webhook.WebhookReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetricsTest extends HubTest {
    private static final String URGENT = "lane=sms.transactional";
    private static final Pattern SELECTOR = Pattern.compile("(?<![:\\w])((?:barid|jvm|process)_\\w+)(?:\\{([^}]*)})?");
    private static final Pattern EQUALITY = Pattern.compile("(\\w+)=\"([^\"$]+)\"");

    private Scrape runWatchdog() {
        hub.bean(Watchdog.class).check();
        return Scrape.of(hub);
    }

    /** The hub is shared, and its counters never start again. */
    private void awaitIncrease(Scrape before, double increase, String metric, String... labels) {
        eventually(() -> assertThat(Scrape.of(hub).sum(metric, labels) - before.sum(metric, labels))
                .as(metric + List.of(labels))
                .isEqualTo(increase));
    }

    @Test
    void requestsAndTheirOutcomesAreCountedAndNoSecretShows() {
        Scrape before = runWatchdog();
        String request = "{'notification_type': 'plain', 'template_params': {'code': '1'}, 'recipients': ['u1']}";

        shop.sendCode("plain", PHONE).await("DELIVERED");
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.INVALID_RECIPIENT))
                .awaitAll("FAILED_PERMANENT", 1);
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.GATEWAY_TIMEOUT))
                .awaitAll("UNKNOWN", 1);
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.THROTTLED)).await("PLANNED throttled");
        shop.post("/v1/notifications?dry_run=true", request);
        shop.post("/v1/notifications", "{}");
        hub.as("stranger").post("/v1/notifications", request);

        awaitIncrease(before, 4, "barid_intake_requests_total", "kind=notifications", "outcome=accepted");
        awaitIncrease(before, 2, "barid_intake_requests_total", "outcome=refused");
        awaitIncrease(before, 0, "barid_intake_requests_total", "outcome=failed");
        awaitIncrease(before, 4, "barid_acceptance_seconds_count");
        awaitIncrease(before, 2, "barid_hand_over_seconds_bucket", URGENT, "le=2.0");
        awaitIncrease(before, 1, "barid_deliveries_total", "class=transactional", "state=failed_permanent");
        awaitIncrease(before, 1, "barid_deliveries_total", "account=twilio", "state=unknown");
        awaitIncrease(before, 1, "barid_delivery_reasons_total", URGENT, "reason=invalid_address");
        awaitIncrease(before, 1, "barid_calls_total", "account=twilio", "outcome=throttled");
        assertThat(runWatchdog().text()).doesNotContain(PHONE, "shop-key", "simulator-token", "Code " + TestHub.CODE);
    }

    @Test
    void aReceiptThatWouldGoBackOrMeansNothingIsCountedOnce() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Scrape before = runWatchdog();
        Sent sent = shop.sendCode("plain", PHONE).await("PROVIDER_ACCEPTED");
        MessageCall call = twilio.calls().get(0);

        Stream.of("queued", "delivered", "sent", "sent", "teleported", "teleported")
                .forEach(status -> TwilioCallbacks.report(call, status));
        TwilioCallbacks.post(
                hub.url().resolve("/webhooks/twilio"),
                Map.of("MessageSid", "SM" + "f".repeat(32), "MessageStatus", "delivered"));
        for (int minutes = 1; minutes <= 3; minutes++) {
            hub.advance(Duration.ofMinutes(minutes));
            hub.bean(WebhookReceiver.class).retryUnmatched();
        }

        sent.await("DELIVERED");
        awaitIncrease(before, 1, "barid_refused_regressions_total", "account=twilio");
        awaitIncrease(before, 1, "barid_unmapped_receipts_total", "why=unknown_status");
        assertThat(hub.count("unmatched_event")).isPositive();
        awaitIncrease(before, (double) hub.count("unmatched_event"), "barid_unmapped_receipts_total", "why=no_match");
    }

    @Test
    void theGaugesFollowLanesAndAccounts() {
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");
        hub.advance(Duration.ofSeconds(90));

        Scrape paused = runWatchdog();
        hub.admin().post("/admin/v1/providers/twilio/resume", "");
        sent.await("DELIVERED");
        Scrape resumed = runWatchdog();

        assertThat(paused.values("barid_lane_oldest_age_seconds", URGENT)).containsExactly(90.0);
        assertThat(paused.values("barid_lane_backlog", URGENT)).containsExactly(1.0);
        assertThat(paused.values("barid_lane_paused", URGENT)).containsExactly(1.0);
        assertThat(paused.values("barid_account_state", "account=twilio", "state=paused"))
                .containsExactly(1.0);
        assertThat(resumed.values("barid_lane_oldest_age_seconds", URGENT)).containsExactly(0.0);
        assertThat(resumed.values("barid_account_state", "account=twilio", "state=active"))
                .containsExactly(1.0);
    }

    @Test
    void aScrapeNeedsALoginAndIsNotOnThePublicPort() {
        assertThat(new Api(hub.managementUrl(), "")
                        .unchecked("GET", "/actuator/prometheus", "")
                        .status())
                .isEqualTo(401);
        assertThat(shop.unchecked("GET", "/actuator/prometheus", "").status()).isEqualTo(404);
    }

    @Test
    void everySeriesThatTheRulesAndTheDashboardSelectIsExposed() throws IOException {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        String queries = Files.readString(Path.of("monitoring/alerts.yaml"))
                + String.join("\n", PrometheusRulesTest.dashboardQueries());
        List<MatchResult> selectors = SELECTOR.matcher(queries).results().toList();

        assertThat(selectors).hasSizeGreaterThan(50);
        eventually(() -> {
            Scrape scrape = runWatchdog();
            assertThat(selectors)
                    .allSatisfy(selector -> assertThat(scrape.values(
                                    selector.group(1),
                                    EQUALITY.matcher(String.valueOf(selector.group(2)))
                                            .results()
                                            .map(label -> label.group(1) + "=" + label.group(2))
                                            .toArray(String[]::new)))
                            .as(selector.group())
                            .isNotEmpty());
        });
    }
}
