package dev.barid.campaign;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SchedulesTest extends HubTest {
    private Sent send(String timing, String... recipients) {
        return shop.send(request(timing, recipients));
    }

    private static String request(String timing, String... recipients) {
        return "{'notification_type': 'news', 'template_params': {'code': '1'}, %s, 'recipients': [%s]}"
                .formatted(
                        timing,
                        Stream.of(recipients)
                                .map(to -> to.startsWith("+") ? "{'phone': '" + to + "'}" : to)
                                .collect(joining(",")));
    }

    private Instant in(int minutes) {
        return hub.clock.instant().plus(Duration.ofMinutes(minutes));
    }

    private LocalDateTime wallClock(String zone, int minutes) {
        return LocalDateTime.ofInstant(in(minutes), ZoneId.of(zone));
    }

    private static String inZone(int number, String zone) {
        return "{'phone': '+44740010000%d', 'time_zone': '%s'}".formatted(number, zone);
    }

    private List<String> reached() {
        return twilio.calls().stream().map(MessageCall::to).toList();
    }

    @Test
    void aScheduledMessageCountsAsPlannedReadsTheProfileWhenDueAndLivesFromThen() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '+447400999999'}");
        Instant expiry = in(180);
        Sent sent = send("'schedule_at': '" + in(120) + "'", "'u1'");
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "'}");

        hub.advance(Duration.ofMinutes(119));
        assertThat(sent.state()).isEqualTo("ACCEPTED");
        assertThat(sent.counts()).containsOnly(entry("PLANNED", 1));
        assertThat(sent.status().path("expire_at").asString()).isEqualTo(expiry.toString());

        hub.advance(Duration.ofMinutes(1));
        sent.await("DELIVERED");
        assertThat(reached()).containsExactly(PHONE);
        assertThat(sent.state()).isEqualTo("DONE");
        assertThat(hub.count("notification WHERE addressees IS NOT NULL") + hub.count("audience_chunk"))
                .as("secrets kept")
                .isZero();
    }

    @Test
    void aScheduledMessageIsOneTimerAndIsListedAmongCampaigns() {
        Instant due = in(60);
        Sent first = send("'schedule_at': '" + due + "'", phones(0, 2));
        assertThat(hub.count("work")).isOne();
        assertThat(hub.count("audience") + hub.count("campaign") + hub.count("campaign_count"))
                .isZero();
        Sent campaign = send("'schedule_at': '" + due + "'", phones(2, 11));
        Sent last = send("'schedule_at': '" + due + "'", PHONE);

        assertThat(first.status().at("/campaign/schedule_at").asString()).isEqualTo(due.toString());
        assertThat(first.status().at("/campaign/recipients").asInt()).isEqualTo(2);
        assertThat(shop.get("/v1/notifications?state=ACCEPTED").json().findValuesAsString("notification_id"))
                .containsExactlyInAnyOrder(first.id(), campaign.id(), last.id());
        assertThat(hub.as("other").get("/v1/notifications").json().path("data")).isEmpty();
    }

    @Test
    void aCancelledScheduledMessageEndsAtOnceAndLeavesNoTimer() {
        Sent sent = send("'schedule_at': '" + in(60) + "'", PHONE);

        assertThat(sent.steer("cancel").at("/counts/SUPPRESSED")).isEqualTo("1");

        assertThat(sent.states()).containsExactly("SUPPRESSED cancelled");
        hub.settle();
        assertThat(hub.count("work") + hub.count("notification WHERE addressees IS NOT NULL"))
                .isZero();
    }

    @Test
    void aPausedScheduledMessageGoesWhenResumedOrElseExpires() {
        Sent resumed = send("'schedule_at': '" + in(10) + "'", PHONE);
        Sent forgotten = send("'schedule_at': '" + in(10) + "'", phones(0, 1));
        resumed.steer("pause");
        forgotten.steer("pause");

        hub.advance(Duration.ofMinutes(20));
        assertThat(resumed.state()).isEqualTo("PAUSED");
        assertThat(reached()).isEmpty();
        resumed.steer("resume");
        resumed.await("DELIVERED");
        hub.advance(Duration.ofMinutes(50));

        assertThat(forgotten.counts()).containsOnly(entry("EXPIRED", 1));
        assertThat(reached()).containsExactly(PHONE);
    }

    @Test
    void theWaitForItsScheduleIsNoPartOfAMessagesTimeToHandOver() {
        Sent sent = send("'schedule_at': '" + in(60) + "'", PHONE);
        hub.advance(Duration.ofMinutes(60));
        sent.await("DELIVERED");
        ClusterMetrics metrics = hub.bean(ClusterMetrics.class);

        eventually(() -> {
            metrics.save();
            assertThat(metrics.last(Duration.ofMinutes(1), Metric.HAND_OVER_TIME)
                            .sum())
                    .isOne();
        });
        assertThat(metrics.last(Duration.ofMinutes(1), Metric.HAND_OVER_TIME)
                        .longerThan(Duration.ofMinutes(10))
                        .sum())
                .isZero();
    }

    @Test
    void aLocalTimeComesToEachZoneInTurn() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '+447400100003', 'time_zone': 'Asia/Karachi'}");
        Sent sent = send(
                "'schedule_local': '" + wallClock("Asia/Kathmandu", 10) + "'",
                inZone(0, "Asia/Kolkata"),
                inZone(1, "Asia/Kathmandu"),
                inZone(2, "Asia/Dhaka"),
                "'u1'");

        sent.await("SUPPRESSED local_time_passed");
        hub.advance(Duration.ofMinutes(10));
        assertThat(reached()).containsExactly("+447400100001");
        hub.advance(Duration.ofMinutes(15));
        assertThat(reached()).containsExactly("+447400100001", "+447400100000");
        hub.advance(Duration.ofMinutes(29));
        assertThat(sent.state()).isEqualTo("RUNNING");
        hub.advance(Duration.ofMinutes(1));
        sent.awaitAll("DELIVERED", 3);
        assertThat(sent.counts()).containsOnly(entry("DELIVERED", 3), entry("SUPPRESSED", 1));
    }

    @Test
    void aRecipientWithNoZoneHasTheTenantsAndAPassedTimeCanBeSentNowOrTomorrow() {
        String passed = "'schedule_local': '" + wallClock("Asia/Tokyo", -120) + "', 'if_past': ";

        hub.as("heavy").send(request(passed + "'send_now'", PHONE)).await("DELIVERED");
        Sent tomorrow = hub.as("heavy").send(request(passed + "'next_day'", PHONE));

        assertThat(Instant.parse(tomorrow.status().path("expire_at").asString()).minus(Duration.ofHours(1)))
                .isEqualTo(wallClock("Asia/Tokyo", -120)
                        .plusDays(1)
                        .atZone(ZoneId.of("Asia/Tokyo"))
                        .toInstant());
    }

    @Test
    void aSpreadSendsEvenlyAndOutlastsTheTimeToLive() {
        Sent sent = send(
                "'spread': '100m'",
                Stream.concat(Stream.of(phones(0, 9)), Stream.of(phones(0, 1))).toArray(String[]::new));
        hub.settle();
        assertThat(reached()).hasSize(1);

        hub.advance(Duration.ofMinutes(45));
        assertThat(reached()).hasSize(5);
        hub.advance(Duration.ofMinutes(45));

        sent.awaitAll("DELIVERED", 9);
        assertThat(sent.states()).endsWith("SUPPRESSED duplicate");
    }

    @Test
    void whatCouldNotBeKeptIsRefused() {
        Function<String, List<String>> errorsOf =
                timing -> shop.post("/v1/notifications", request(timing, PHONE)).errors();

        assertThat(errorsOf.apply("'schedule_at': '" + in(-61) + "'"))
                .containsExactly("schedule_at: is so long ago that the message has expired");
        assertThat(errorsOf.apply("'schedule_at': '+999999-01-01T00:00:00Z'"))
                .containsExactly("schedule_at: is more than 366 days away");
        assertThat(errorsOf.apply("'schedule_at': '" + in(5) + "', 'spread': '1h', 'expire_at': '" + in(30) + "'"))
                .containsExactly("expire_at: comes before the schedule and its spread have run");
        assertThat(errorsOf.apply("'schedule_local': '" + in(5) + "'"))
                .singleElement()
                .asString()
                .startsWith("schedule_local: must be a date and time without an offset");
        assertThat(errorsOf.apply("'schedule_at': '" + in(5) + "', 'schedule_local': '" + wallClock("UTC", 5) + "'"))
                .containsExactly("schedule_local: cannot be given beside schedule_at");
        assertThat(errorsOf.apply(
                        "'schedule_local': '" + wallClock("Europe/London", 120) + "', 'expire_at': '" + in(30) + "'"))
                .containsExactly("expire_at: comes before any recipient's message is due");
        assertThat(errorsOf.apply("'if_past': 'send_now'")).containsExactly("if_past: needs schedule_local");
        send("'schedule_at': '" + in(-59) + "'", PHONE).await("DELIVERED");
    }
}
