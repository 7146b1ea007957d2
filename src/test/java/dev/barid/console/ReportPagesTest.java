package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.HubTest;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportPagesTest extends HubTest {
    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    private LocalDate daysAgo(int days) {
        return LocalDate.ofInstant(hub.clock.instant(), ZoneOffset.UTC).minusDays(days);
    }

    private void addDelivered(LocalDate day, int hourOfUtc, int count) {
        Instant time = day.atTime(hourOfUtc, 0).toInstant(ZoneOffset.UTC);
        PastTraffic.add(hub, time, "shop plain sms twilio DELIVERED TAKEN " + count);
    }

    private String inZone(String zone, String path) {
        return admin.send("GET", path, "", "Cookie", "barid-zone=" + zone).body();
    }

    @Test
    void aCancelledCampaignSaysHowFewWereSentAndWhatEachRateIsAShareOf() {
        PastTraffic.add(
                hub,
                hub.clock.instant(),
                "shop news sms twilio DELIVERED TAKEN 628",
                "shop news sms - SUPPRESSED NOT_TAKEN 2215");

        assertThat(admin.text("/console/reports"))
                .contains(
                        "Sent 628 taken by a provider That is 22% of all 2,843 messages",
                        "100% of those sent 628 of 628 are confirmed",
                        "Opened – none reported",
                        "news 2,843 628 2,215 100% of 628 sent 0% of 628 tried");
    }

    @Test
    void aProviderThatConfirmsNothingHasNoDeliveryRateAndLowersNoOther() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        shop.sendCode("letter", "{'email': '" + EMAIL + "'}").await("PROVIDER_ACCEPTED");

        assertThat(admin.text("/console/reports?by=provider"))
                .contains(
                        "100% of those sent 1 of 1", "This leaves out 1 sent", "smtp 1 1 Not confirmed 0% of 1 tried");
        assertThat(admin.text("/console/reports?channel=email")).contains("Delivery rate – not known");
        assertThat(admin.get("/console/reports/groups.csv?by=channel").body().lines())
                .containsExactly(
                        "\uFEFFChannel,Messages,Delivered and opened,Delivered,\"Sent, not confirmed\",Outcome unknown,Failed,"
                                + "Waiting,Not sent,Sent,Sent through providers that confirm,"
                                + "Delivery rate (% of sent through providers that confirm),Tried,Failure rate (% of tried)",
                        "email,1,0,0,1,0,0,0,0,1,0,,1,0.00", "sms,1,0,1,0,0,0,0,0,1,1,100.00,1,0.00");
    }

    @Test
    void openedMailIsNoConfirmationAndMissingReceiptsAreNamed() {
        PastTraffic.add(
                hub,
                hub.clock.instant(),
                "shop letter email smtp PROVIDER_ACCEPTED TAKEN 90",
                "shop letter email smtp READ TAKEN 10",
                "shop plain sms twilio DELIVERED TAKEN 60",
                "shop plain sms twilio PROVIDER_ACCEPTED TAKEN 40");

        assertThat(admin.text("/console/reports"))
                .contains(
                        "60 of 100 are confirmed to have arrived, and 40 more may yet be. This leaves out 100 sent",
                        "Opened 5% of those sent",
                        "letter 100 10 90 Not confirmed");
    }

    @Test
    void aMarketerGetsOnlyTheirOwnTenantsOnThePageAndInBothDownloads() {
        ConsoleSession marketer = ConsoleSession.as(hub, "marketer");
        PastTraffic.add(
                hub,
                hub.clock.instant(),
                "shop news sms twilio DELIVERED TAKEN 321",
                "other news sms vonage DELIVERED TAKEN 600");
        PastTraffic.rollUp(hub);

        for (String path : List.of("/console/reports", "/console/reports/groups.csv", "/console/reports/trend.csv")) {
            assertThat(admin.text(path)).contains("921");
            assertThat(marketer.text(path + "?by=tenant")).contains("321").doesNotContain("921", "600", "vonage");
            assertThat(marketer.get(path + "?tenant=other").statusCode()).isEqualTo(404);
        }
        assertThat(marketer.get("/console/reports").body()).doesNotContain("/console/messages", "\"other\"");
    }

    @Test
    void aDayIsTheReadersUntilItsHoursHaveGone() {
        for (LocalDate day : List.of(daysAgo(5), daysAgo(100))) {
            addDelivered(day, 14, 1);
            addDelivered(day, 18, 10);
            addDelivered(day, 19, 100);
        }
        PastTraffic.rollUp(hub);
        String recent = "?from=" + daysAgo(5) + "&to=" + daysAgo(3);
        String old = "?from=" + daysAgo(100) + "&to=" + daysAgo(100);

        assertThat(inZone("Asia/Tokyo", "/console/reports/trend.csv" + recent))
                .contains("From (Asia/Tokyo)", daysAgo(5) + " 00:00,1,", daysAgo(4) + " 00:00,110,");
        assertThat(inZone("Asia/Tokyo", "/console/reports/groups.csv" + recent)).contains("plain,111,");
        assertThat(inZone("Asia/Kolkata", "/console/reports/trend.csv" + recent))
                .contains(daysAgo(5) + " 00:30,11,", daysAgo(4) + " 00:30,100,");
        assertThat(inZone("Asia/Kolkata", "/console/reports" + recent)).contains("runs from 00:30 to 00:30");
        assertThat(inZone("Asia/Tokyo", "/console/reports/trend.csv" + old))
                .contains("From (UTC)", daysAgo(100) + " 00:00,111,");
        assertThat(inZone("Asia/Tokyo", "/console/reports" + old)).contains("from midnight to midnight UTC");
    }

    @Test
    void aFaultyQuerySaysWhatIsWrong() {
        assertThat(admin.get("/console/reports?from=soon").body()).contains("must be a date");
        assertThat(admin.get("/console/reports?to=2001-01-01").body()).contains("within the last 400 days");
        assertThat(admin.get("/console/reports?from=9999-01-01").body()).contains("must not be in the future");
        assertThat(List.of("/console/reports?by=colour", "/console/reports?type=%3D1", "/console?range=year"))
                .allSatisfy(path -> assertThat(admin.get(path).statusCode()).isEqualTo(422));
    }

    @Test
    void theOverviewCountsTheSameMessagesInEveryRange() {
        shop.sendCode("plain", phones(0, 3)).awaitAll("DELIVERED", 3);
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.INVALID_RECIPIENT))
                .await("FAILED_PERMANENT invalid_address");
        shop.sendCode("letter", "{'email': '" + EMAIL + "'}").await("PROVIDER_ACCEPTED");

        eventually(() -> {
            hub.bean(ClusterMetrics.class).save();
            for (String range : List.of("10m", "1h", "24h", "7d", "30d")) {
                assertThat(admin.text("/console?range=" + range))
                        .contains(
                                "Within target",
                                "20% failed, of 5 tried",
                                "Delivered 3 Sent, not confirmed 1 Failed 1");
            }
        });
    }

    @Test
    void aBurstIsNeverAboveItsPeakAndItsHourOutlivesItsSlots() {
        ClusterMetrics metrics = hub.bean(ClusterMetrics.class);
        metrics.count(new Series(Metric.HANDED_OVER, "twilio", "sms.bulk", ""), 60);
        metrics.count(new Series(Metric.HANDED_OVER, "vonage", "sms.bulk", ""), 30);
        metrics.save();
        assertThat(admin.text("/console")).contains("0/s now · peak 9/s");
        hub.advance(ClusterMetrics.SLOT);
        assertThat(admin.text("/console")).contains("3/s now · peak 9/s");

        age(Duration.ofDays(20));
        assertThat(hub.count("meter WHERE lane = 'sms.bulk'")).isOne();
        assertThat(admin.text("/console?range=30d")).contains("90 in all · 90 in the busiest day");
        age(Duration.ofDays(12));
        assertThat(hub.count("meter WHERE lane = 'sms.bulk'")).isZero();
    }

    /** Moves the rows and not the clock, which would make a partition for each day. */
    private void age(Duration span) {
        hub.jdbc()
                .sql("UPDATE meter SET slot = slot - ?::interval")
                .param(span.toString())
                .update();
        hub.bean(ClusterMetrics.class).deleteOld();
    }
}
