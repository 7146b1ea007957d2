package dev.barid.campaign;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

@Tag("slow")
class CampaignsTest extends HubTest {
    private Sent campaign(int size, String more) {
        String audience = shop.audienceOf("phone\n" + String.join("\n", phones(0, size)));
        return shop.send("{'notification_type': 'news', 'template_params': {'code': '1'}, 'audience_id': '" + audience
                + "'" + more + "}");
    }

    private void holdBulk(boolean held) {
        hub.admin().post(held ? "/admin/v1/pause" : "/admin/v1/resume", "{'class': 'bulk'}");
    }

    private static void addsUp(Sent sent, int size) {
        Map<String, Integer> counts = sent.counts();
        if (counts.values().stream().mapToInt(count -> count).sum() != size
                || counts.values().stream().anyMatch(count -> count < 0)) {
            throw new IllegalStateException("The counts are " + counts);
        }
    }

    @Test
    void everyRecipientGetsOneMessageAndTheCountsAddUpAllTheWay() {
        Sent sent = campaign(1_200, "");

        eventually(() -> {
            addsUp(sent, 1_200);
            assertThat(sent.counts()).containsOnly(entry("DELIVERED", 1_200));
        });

        assertThat(twilio.calls()).extracting(MessageCall::to).containsExactlyInAnyOrder(phones(0, 1_200));
        assertThat(sent.state()).isEqualTo("DONE");
        assertThat(sent.status().at("/progress/finished").asInt()).isEqualTo(1_200);
    }

    @Test
    void aCampaignStartsAndKeepsItsLaneFedWithNoTimer() throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        routes.stopRoute("campaigns.timer");
        try {
            String audience = shop.audienceOf("user_id\n"
                    + IntStream.range(0, 4_300).mapToObj(n -> "u" + n).collect(joining("\n")));

            shop.send("{'notification_type': 'bulletin', 'template_params': {'text': '1'}, 'audience_id': '" + audience
                            + "'}")
                    .awaitAll("DELIVERED", 4_300);
        } finally {
            routes.startRoute("campaigns.timer");
        }
    }

    @Test
    void deliveriesAreMadeOnlyALittleAheadUnlessTheyWouldRunOutOfTimeAndACancelReachesAll() {
        holdBulk(true);
        Sent sent = campaign(9_000, "");
        // One batch, as the lane drains nothing.
        eventually(() -> assertThat(hub.count("pending_delivery")).isEqualTo(2_000));
        hub.bean(CampaignSlicer.class).sliceDue(TrafficClass.BULK);
        assertThat(hub.count("campaign_slice")).isZero();
        assertThat(hub.count("pending_delivery")).isEqualTo(2_000);

        hub.advance(Duration.ofMinutes(15));
        eventually(() -> assertThat(hub.count("pending_delivery")).isEqualTo(4_501));
        assertThat(sent.counts()).containsOnly(entry("PLANNED", 9_000));

        assertThat(sent.steer("cancel").at("/state")).isEqualTo("CANCELLED");
        holdBulk(false);

        sent.awaitAll("SUPPRESSED", 9_000);
        assertThat(hub.count("delivery_history WHERE status_reason = 'cancelled'"))
                .isEqualTo(4_501);
        assertThat(hub.count("delivery_history") + hub.count("pending_delivery"))
                .isEqualTo(4_501);
        assertThat(shop.get("/v1/reports").at("/total/counts/SUPPRESSED")).isEqualTo("9000");
        assertThat(shop.get("/v1/reports").at("/total/deliveries")).isEqualTo("9000");
        assertThat(twilio.calls()).isEmpty();
        assertThat(sent.steer("resume").at("/code")).isEqualTo("wrong_state");
    }

    @Test
    void aPausedCampaignSendsNothingHoldsUpNoOtherAndGoesOnWhenResumed() {
        holdBulk(true);
        Sent sent = campaign(300, "");
        eventually(() -> assertThat(hub.count("pending_delivery")).isEqualTo(300));

        assertThat(sent.steer("pause").at("/state")).isEqualTo("PAUSED");
        holdBulk(false);
        shop.sendCode("news", PHONE).await("DELIVERED");
        hub.advance(Duration.ofMinutes(5));
        assertThat(twilio.calls()).hasSize(1);
        assertThat(sent.states()).hasSize(300).containsOnly("PLANNED paused");

        sent.steer("resume");

        sent.awaitAll("DELIVERED", 300);
        assertThat(twilio.calls()).hasSize(301);
    }

    @Test
    void aCancelBeforeAnyDeliveryKeepsNeitherTheRecipientsNorTheirParameters() {
        Sent sent = shop.send(
                "{'notification_type': 'bulletin', 'template_params': {'text': 'For Ana'}, 'recipients': ['ana'],"
                        + " 'spread': '1m', 'schedule_at': '"
                        + hub.clock.instant().plusSeconds(60) + "'}");
        int stored = hub.jdbc()
                .sql("SELECT length(params) FROM notification")
                .query(Integer.class)
                .single();

        sent.steer("cancel");

        sent.awaitAll("SUPPRESSED", 1);
        assertThat(sent.state()).isEqualTo("CANCELLED");
        assertThat(sent.deliveries()).isEmpty();
        assertThat(hub.count("audience_chunk")).isZero();
        assertThat(hub.count("notification WHERE addressees IS NULL AND length(params) < " + stored))
                .isOne();
    }

    @Test
    void whatStaysPausedExpires() {
        Sent sent = campaign(3, ", 'schedule_at': '" + hub.clock.instant().plusSeconds(60) + "'");
        sent.steer("pause");

        hub.advance(Duration.ofMinutes(30));
        assertThat(sent.deliveries()).isEmpty();
        hub.advance(Duration.ofMinutes(31));

        assertThat(sent.counts()).containsOnly(entry("EXPIRED", 3));
        assertThat(sent.deliveries()).isEmpty();
        assertThat(sent.state()).isEqualTo("DONE");
    }

    @Test
    void deliveriesThatWaitForTheirTurnExpireOnTheCampaignsOneTimer() throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        routes.stopRoute("sms.bulk");
        try {
            Sent sent = campaign(3, "");
            eventually(() -> assertThat(sent.deliveries()).hasSize(3));
            eventually(() -> assertThat(hub.count("campaign WHERE finished_at IS NOT NULL"))
                    .isOne());
            assertThat(hub.count("work WHERE due_at IS NOT NULL")).isOne();

            hub.clock.advance(Duration.ofMinutes(61));

            sent.awaitAll("EXPIRED", 3);
            assertThat(sent.deliveries()).hasSize(3);
        } finally {
            routes.startRoute("sms.bulk");
        }
    }

    @ParameterizedTest
    @CsvSource({"cancel, SUPPRESSED cancelled", "pause, PLANNED paused"})
    void whatSitsInItsLaneIsStoppedToo(String verb, String state) throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        routes.stopRoute("sms.bulk");
        Sent sent = shop.sendCode("news", PHONE).await("PLANNED");

        sent.steer(verb);
        routes.startRoute("sms.bulk");

        sent.await(state);
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aCancelLeavesNeitherAFallbackNorADeadLetterToReplay() {
        Sent unconfirmed = shop.sendCode("patient", withEmail(twilio.recipientFor(ForcedOutcome.NO_RECEIPT)))
                .await("PROVIDER_ACCEPTED");
        Sent dead = shop.sendCode("once", twilio.recipientFor(ForcedOutcome.UNAVAILABLE))
                .await("DEAD_LETTER provider_unavailable");

        unconfirmed.steer("cancel");
        dead.steer("cancel");
        hub.advance(Duration.ofMinutes(2));

        assertThat(unconfirmed.states()).hasSize(1);
        assertThat(dead.states()).containsExactly("SUPPRESSED cancelled");
    }

    @Test
    void onlyItsOwnTenantControlsItWithTheScopeThatSentIt() {
        Sent sent = campaign(1, ", 'schedule_at': '" + hub.clock.instant().plusSeconds(60) + "'");

        assertThat(new Sent(hub.as("other"), sent.id()).steer("cancel").status())
                .isEqualTo(404);
        assertThat(new Sent(hub.as("sender"), sent.id()).steer("cancel").status())
                .isEqualTo(403);
        assertThat(sent.steer("approve").status()).isEqualTo(409);
        assertThat(shop.get("/v1/notifications?state=ACCEPTED").at("/data/0/notification_id"))
                .isEqualTo(sent.id());
        assertThat(shop.get("/v1/notifications?state=DONE").json().path("data")).isEmpty();
        assertThat(hub.as("other").get("/v1/notifications").json().path("data")).isEmpty();
    }

    @Test
    void aDamagedCampaignIsPutOffAndHoldsUpNoOther() {
        String later = ", 'schedule_at': '" + hub.clock.instant().plusSeconds(60) + "'";
        Sent damaged = campaign(2, later);
        hub.jdbc()
                .sql("UPDATE audience_chunk SET members = members || 'x'::bytea")
                .update();
        Sent sound = campaign(2, later);

        hub.advance(Duration.ofMinutes(1));

        sound.awaitAll("DELIVERED", 2);
        assertThat(damaged.counts()).containsOnly(entry("PLANNED", 2));
        eventually(() -> assertThat(hub.alerts()).contains("set_aside slices.bulk"));
        assertThat(hub.takeErrorsLogged()).containsExactly("slices.bulk failed");
    }

    @Test
    void aCancelCountsTheMembersOfSlicesThatAreStillToBeExpanded() throws Exception {
        var sent = new AtomicReference<Sent>();
        hub.withRouteStopped("slices.bulk", () -> {
            sent.set(campaign(2_500, ""));
            eventually(() -> assertThat(hub.count("campaign_slice")).isOne());
            assertThat(sent.get().steer("cancel").at("/state")).isEqualTo("CANCELLED");
        });

        eventually(() -> assertThat(sent.get().counts()).containsOnly(entry("SUPPRESSED", 2_500)));
        eventually(() ->
                assertThat(hub.count("campaign WHERE finished_at IS NOT NULL")).isOne());
        assertThat(hub.countDeliveries("true")).isZero();
    }

    @Test
    void aSliceThatOneNodeIsExpandingHoldsUpNoOtherOfItsCampaign() throws Exception {
        try (Connection otherNode = hub.bean(Database.class).getConnection()) {
            var jdbc = JdbcClient.create(new SingleConnectionDataSource(otherNode, true));
            otherNode.setAutoCommit(false);
            var sent = new AtomicReference<Sent>();
            hub.withRouteStopped("slices.bulk", () -> {
                sent.set(campaign(4, ", 'spread': '4s'"));
                eventually(() -> assertThat(hub.count("campaign_slice")).isOne());
                jdbc.sql("SELECT FROM work JOIN campaign_slice USING (id) FOR UPDATE")
                        .query()
                        .listOfRows();
            });

            hub.clock.advance(Duration.ofSeconds(5));

            sent.get().awaitAll("DELIVERED", 3);
            assertThat(sent.get().state()).isEqualTo("RUNNING");
            otherNode.rollback();
            sent.get().awaitAll("DELIVERED", 4);
        }
    }

    @Test
    void whatHasRunItsCourseStaysDone() {
        Sent sent = shop.sendCode("news", PHONE).await("DELIVERED");

        assertThat(sent.steer("cancel").at("/state")).isEqualTo("DONE");
    }
}
