package dev.barid.reporting;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class ReportsTest extends HubTest {
    private final Api admin = hub.admin();

    /** Each row as its dimensions and its counts that are not zero. */
    private static List<String> rows(Api.Answer report, String part) {
        assertThat(report.status()).as(report.text()).isEqualTo(200);
        return report.json()
                .path(part)
                .valueStream()
                .map(row -> Stream.concat(
                                Stream.of("tenant", "type", "channel", "provider")
                                        .filter(row::hasNonNull)
                                        .map(name -> row.path(name).asString()),
                                row.path("counts")
                                        .propertyStream()
                                        .filter(count -> count.getValue().asLong() != 0)
                                        .map(count -> count.getKey() + "=" + count.getValue())
                                        .sorted())
                        .collect(joining(" ")))
                .toList();
    }

    private List<String> groups(String query) {
        return rows(admin.get("/admin/v1/reports?" + query), "groups");
    }

    private void rollUp() {
        eventually(() -> {
            hub.bean(ReportService.class).rollUp();
            assertThat(hub.count("count_delta")).isZero();
        });
    }

    @Test
    void eachDeliveryIsCountedOnceWhereItStandsBeforeAndAfterTheRollUp() {
        shop.sendCode("plain", phones(0, 3)).awaitAll("DELIVERED", 3);
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.INVALID_RECIPIENT))
                .awaitAll("FAILED_PERMANENT", 1);
        shop.sendCode("letter", "{'email': '" + EMAIL + "'}", "'nobody'").awaitAll("PROVIDER_ACCEPTED", 1);
        admin.post("/admin/v1/pause", "{'tenant': 'other'}");
        hub.as("other").sendCode("news", PHONE).await("PLANNED");
        List<String> expected = List.of(
                "shop plain sms twilio DELIVERED=3 FAILED_PERMANENT=1",
                "shop letter email smtp PROVIDER_ACCEPTED=1",
                "shop letter email SUPPRESSED=1",
                "other news sms PLANNED=1");

        assertThat(groups("group_by=tenant,type,channel,provider")).containsExactlyInAnyOrderElementsOf(expected);
        rollUp();
        assertThat(groups("group_by=tenant,type,channel,provider&step=day"))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(groups("group_by=channel"))
                .containsExactly(
                        "sms DELIVERED=3 FAILED_PERMANENT=1 PLANNED=1", "email PROVIDER_ACCEPTED=1 SUPPRESSED=1");
        assertThat(groups("provider=smtp&tenant=shop&channel=email&type=letter"))
                .containsExactly("PROVIDER_ACCEPTED=1");
        assertThat(admin.get("/admin/v1/reports").at("/total/deliveries")).isEqualTo("7");
    }

    @Test
    void unknownIsNeitherSuccessNorFailure() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.GATEWAY_TIMEOUT))
                .await("UNKNOWN no_answer");

        JsonNode delivered = shop.get("/v1/reports").json().at("/total/rates/delivered");

        assertThat(Stream.of("count", "of", "unknown", "coverage")
                        .map(name -> delivered.path(name).asDouble()))
                .containsExactly(1.0, 2.0, 1.0, 0.5);
    }

    @Test
    void aLateReceiptChangesTheHourInWhichItsDeliveryWasMade() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Instant hour = hub.clock.instant().truncatedTo(ChronoUnit.HOURS);
        Sent early = shop.sendCode("plain", PHONE).await("PROVIDER_ACCEPTED");
        MessageCall call = twilio.calls().get(0);
        rollUp();
        hub.advance(Duration.ofHours(1));
        shop.sendCode("plain", PHONE).await("PROVIDER_ACCEPTED");

        TwilioCallbacks.report(call, "delivered");
        early.await("DELIVERED");

        Api.Answer report = shop.get("/v1/reports");
        assertThat(rows(report, "data")).containsExactly("DELIVERED=1", "PROVIDER_ACCEPTED=1");
        assertThat(report.json().findValuesAsString("start"))
                .containsExactly(hour.toString(), hour.plusSeconds(3_600).toString());
        assertThat(rows(shop.get("/v1/reports?from=" + hour.plusSeconds(1) + "&to=" + hour.plusSeconds(2)), "data"))
                .containsExactly("DELIVERED=1");
    }

    @Test
    void aCampaignAndAReplayAddUp() {
        twilio.setFaults(Faults.NONE.withServerError(503));
        Sent dead = shop.sendCode("once", PHONE);
        dead.awaitAll("DEAD_LETTER", 1);
        assertThat(groups("group_by=provider")).containsExactly("twilio DEAD_LETTER=1");
        twilio.reset();

        admin.post("/admin/v1/dead-letters/replay", "{'filter': {}}");
        String audience = shop.audienceOf("phone\n" + String.join("\n", phones(0, 200)));
        shop.send("{'notification_type': 'news', 'template_params': {'code': '1'}, 'audience_id': '" + audience + "'}")
                .awaitAll("DELIVERED", 200);
        dead.await("DELIVERED");

        assertThat(groups("group_by=type,provider"))
                .containsExactly("news twilio DELIVERED=200", "once twilio DELIVERED=1");
    }

    @Test
    void aCampaignsCountsSurviveTheRollUpAndItsWaitingRecipientsAreInNoReport() {
        String audience = shop.audienceOf("phone\n" + String.join("\n", phones(0, 10)));
        Sent sent = shop.send(
                "{'notification_type': 'news', 'template_params': {'code': '1'}, 'spread': '100m', 'audience_id': '"
                        + audience + "'}");

        eventually(() -> assertThat(sent.counts()).isEqualTo(Map.of("DELIVERED", 1, "PLANNED", 9)));
        assertThat(groups("group_by=type")).containsExactly("news DELIVERED=1");
        rollUp();

        assertThat(sent.counts()).isEqualTo(Map.of("DELIVERED", 1, "PLANNED", 9));
        assertThat(groups("group_by=type")).containsExactly("news DELIVERED=1");
    }

    @Test
    void aTenantSeesOnlyItsOwnAndNeedsTheScopeRead() {
        hub.as("other").sendCode("plain", PHONE).await("DELIVERED");

        assertThat(rows(hub.as("reader").get("/v1/reports?group_by=tenant"), "data"))
                .isEmpty();
        assertThat(rows(hub.as("other").get("/v1/reports?group_by=tenant"), "data"))
                .containsExactly("other DELIVERED=1");
        assertThat(shop.get("/v1/reports?tenant=other").errors())
                .singleElement()
                .asString()
                .startsWith("tenant: is unknown");
        assertThat(hub.as("sender").get("/v1/reports").status()).isEqualTo(403);
    }

    @Test
    void itOutlivesItsDeliveriesAndThenAgesOutHoursFirst() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.settle();
        rollUp();
        hub.jdbc().sql("DELETE FROM delivery").update();
        String since = "step=day&from=" + hub.clock.instant().minus(Duration.ofDays(400));

        age(89);
        assertThat(hub.count("report WHERE step = 'hour'")).isPositive();
        age(2);
        assertThat(hub.count("report WHERE step = 'hour'")).isZero();
        assertThat(groups(since)).containsExactly("DELIVERED=1");
        age(310);
        assertThat(hub.count("report")).isZero();
    }

    /** Moves the rows and not the clock, which would make a partition for each day. */
    private void age(int days) {
        hub.jdbc()
                .sql("UPDATE report SET start = start - make_interval(hours => ?)")
                .param(days * 24)
                .update();
        hub.bean(ReportService.class).deleteOld();
    }

    @Test
    void countsFromBeforeTheTotalsAreWholeWhileTheyAreMoved() {
        hub.jdbc()
                .sql("""
                INSERT INTO old_report SELECT 'hour', ?::timestamptz, 'tenant' || number, 'news', 'sms', 'twilio', 'DELIVERED', 'TAKEN', 1
                FROM generate_series(1, 20001) AS number
                """)
                .param(hub.clock.instant().truncatedTo(ChronoUnit.HOURS).toString())
                .update();

        for (int batches = 0; batches <= 2; batches++) {
            assertThat(groups("group_by=channel")).containsExactly("sms DELIVERED=20001");
            assertThat(groups("group_by=type")).containsExactly("news DELIVERED=20001");
            assertThat(groups("tenant=tenant7")).containsExactly("DELIVERED=1");
            hub.bean(ReportService.class).rollUp();
        }
        eventually(() -> assertThat(hub.count("old_report")).isZero());
    }

    @Test
    void oneThatWouldBeTooLargeIsRefusedAndNotCutShort() {
        hub.jdbc()
                .sql("""
                INSERT INTO report SELECT 'hour', ?::timestamptz, 'shop', 'type' || number, 'sms', 'twilio', 'DELIVERED', 'TAKEN', 1
                FROM generate_series(0, 25000) AS number
                """)
                .param(hub.clock.instant().truncatedTo(ChronoUnit.HOURS).toString())
                .update();

        assertThat(shop.get("/v1/reports?group_by=type").errors())
                .singleElement()
                .asString()
                .startsWith("group_by: makes more than 25000");
        assertThat(groups("group_by=tenant")).containsExactly("shop DELIVERED=25001");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            step=week                          | step: must be one of: hour, day
            group_by=type,user                 | group_by: must be one of: tenant, type, channel, provider
            channel=fax                        | channel: must be one of: sms
            from=yesterday                     | from: must be an RFC 3339 instant
            from=2001-01-01T00:00:00Z          | from: must be within the last 90 days
            to=2001-01-01T00:00:00Z&step=day   | to: must be within the last 400 days
            from=9999-01-01T00:00:00Z          | from: must be before `to`
            from=SIXTY_DAYS_AGO                | from: must be at most 1000 steps
            """)
    void aFaultyQuerySaysWhatIsWrong(String query, String error) {
        Api.Answer answer = shop.get("/v1/reports?"
                + query.replace(
                        "SIXTY_DAYS_AGO",
                        hub.clock.instant().minus(Duration.ofDays(60)).toString()));

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.errors()).singleElement().asString().startsWith(error);
    }
}
