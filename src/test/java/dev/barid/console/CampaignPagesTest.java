package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.audience.Audience;
import dev.barid.campaign.CampaignService;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.Ids;
import dev.barid.infra.audit.AuditLog;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.retention.DatabaseContents;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class CampaignPagesTest extends HubTest {
    private static final String LIST = "phone,first name\n07400100001,Sam\n07400100002,Kim\n";
    private static final String OFFER = "/console/campaigns/new/shop/offer";

    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    private Sent held(String tenantName) {
        Api api = hub.as(tenantName);
        Catalog catalog = hub.bean(Catalog.class);
        Tenant tenant = catalog.tenant(tenantName).orElseThrow();
        Audience audience = hub.bean(CampaignService.class).audience(tenant, UUID.fromString(api.audienceOf(LIST)));
        var file = new NotificationIntake.DroppedFile(tenantName + "-spring.csv", audience, true, () -> {});
        return new Sent(
                api,
                hub.bean(NotificationIntake.class)
                        .accept(tenant, catalog.type("offer").orElseThrow(), "drop", file)
                        .notificationId()
                        .toString());
    }

    @Test
    void anUploadIsSentOnceHoweverOftenItsFormIsSubmitted() {
        String form = "audience=" + shop.audienceOf(LIST) + "&when=now&campaign_name=Spring";

        List<String> pages = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> admin.submit(OFFER + "/send", form)))
                .limit(3)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(Set.copyOf(pages)).hasSize(1);
        assertThat(admin.post(OFFER + "/send", form + "&spread=1h").body()).contains("has been sent already");
        assertThat(hub.count("notification")).isOne();
    }

    @Test
    void aHeldFileIsTriedApprovedForALocalTimePausedAndCancelledByItsOwnTenantsMarketerAlone() {
        Sent own = held("shop");
        Sent foreign = held("other");
        ConsoleSession marketer = ConsoleSession.as(hub, "marketer");
        String page = "/console/campaigns/" + own.id();
        LocalDateTime tomorrow = LocalDateTime.ofInstant(hub.clock.instant(), ZoneOffset.UTC)
                .plusDays(1)
                .withHour(12)
                .withMinute(0)
                .withSecond(0)
                .withNano(0);

        assertThat(marketer.text("/console/campaigns"))
                .contains("Waiting for approval", "shop-spring.csv")
                .doesNotContain("other");
        assertThat(List.of(
                        marketer.get("/console/campaigns/" + foreign.id()),
                        marketer.post("/console/campaigns/" + foreign.id() + "/approve", ""),
                        marketer.post(
                                "/console/campaigns/new/other/offer/send",
                                "audience="
                                        + foreign.status()
                                                .at("/campaign/audience_id")
                                                .asString()),
                        marketer.post(
                                OFFER + "/dry-run",
                                "campaign_name=Spring&audience="
                                        + foreign.status()
                                                .at("/campaign/audience_id")
                                                .asString()),
                        marketer.get("/console/campaigns/new/shop/plain")))
                .extracting(HttpResponse::statusCode)
                .containsOnly(404);
        assertThat(marketer.text(page)).contains("This file waits for approval");
        assertThat(marketer.post(page + "/dry-run", "when=now").body()).contains("Hi Sam", "Approve 2 messages");

        marketer.submit(page + "/approve", "when=local&if_past=suppress&time=" + tomorrow);
        assertThat(marketer.text(page))
                .contains("Scheduled", "12:00:00 in each recipient's zone", "approved by marketer");
        assertThat(marketer.post(page + "/approve", "").statusCode()).isEqualTo(409);
        marketer.submit(page + "/pause", "");
        own.awaitState("PAUSED");
        marketer.submit(page + "/resume", "");
        marketer.submit(page + "/cancel", "");
        own.awaitAll("SUPPRESSED", 2);
        assertThat(foreign.state()).isEqualTo("HELD");
        assertThat(hub.bean(AuditLog.class).listBefore(Ids.MAX, 10))
                .extracting(entry -> entry.operator() + " " + entry.action())
                .containsExactlyInAnyOrder(
                        "marketer approve campaign",
                        "marketer pause campaign",
                        "marketer resume campaign",
                        "marketer cancel campaign");
    }

    private Sent offer(String audience, String more) {
        return shop.send(
                "{'notification_type': 'offer', 'name': 'Spring', 'audience_id': '" + audience + "'" + more + "}");
    }

    private static String listOf(int size) {
        return Stream.of(phones(0, size)).collect(joining(",Sam\n", "phone,first name\n", ",Sam\n"));
    }

    private String inHours(int hours) {
        return LocalDateTime.ofInstant(hub.clock.instant().plus(Duration.ofHours(hours)), ZoneId.of("Europe/London"))
                .truncatedTo(ChronoUnit.MINUTES)
                .toString();
    }

    @Test
    void aCancelledCampaignSaysHowFewWentOutAndALargeOneIsCountedByReasonOnRequest() {
        Sent sent = offer(shop.audienceOf(listOf(6_000)), ", 'spread': '7d'");
        sent.awaitAll("DELIVERED", 1);
        sent.steer("cancel");
        sent.awaitAll("SUPPRESSED", 5_999);
        String page = "/console/campaigns/" + sent.id();

        assertThat(sent.status().path("name").asString()).isEqualTo("Spring");
        assertThat(admin.text("/console/campaigns"))
                .contains("Spring", "Cancelled", "1 of 6,000 messages went out")
                .doesNotContain("100%");
        assertThat(admin.text(page))
                .contains("went out before it was cancelled", "Hi Sam", "Count the reasons")
                .doesNotContain("100%");
        assertThat(admin.text(page + "/failures")).contains("5,999 The campaign was cancelled before their turn came");
        assertThat(admin.get(page).body())
                .contains("/console/messages?notification=" + sent.id() + "&amp;state=DELIVERED");
        assertThat(ConsoleSession.as(hub, "marketer").get(page).body()).doesNotContain("/console/messages");
    }

    @Test
    void aFileThatIsNotMarketingIsClosedToAMarketerAndItsTextToSupport() {
        String audience = shop.audienceOf("phone,first name,text\n07400100001,Sam,Order 77\n");
        Sent sent = shop.send("{'notification_type': 'echo', 'audience_id': '" + audience + "'}");
        ConsoleSession marketer = ConsoleSession.as(hub, "marketer");
        String form = "when=now&campaign_name=A&audience_name=A&test_to=07400100009&audience=" + audience;
        String saved = "/console/campaigns/audiences/shop/" + audience;

        assertThat(List.of(OFFER + "/dry-run", OFFER + "/test", OFFER + "/send", saved + "/save", saved + "/delete"))
                .extracting(path -> marketer.post(path, form).statusCode())
                .containsOnly(403);
        assertThat(admin.text("/console/campaigns/" + sent.id())).contains("Order 77");
        assertThat(ConsoleSession.as(hub, "support").text("/console/campaigns/" + sent.id()))
                .doesNotContain("Order 77");
    }

    @Test
    void aCampaignBehindAPausedAccountSaysSo() {
        admin.submit("/console/accounts/twilio/pause", "");
        Sent sent = offer(shop.audienceOf(LIST), "");
        sent.awaitState("RUNNING");
        String page = "/console/campaigns/" + sent.id();

        assertThat(admin.text(page)).contains("Held up", "0 of 2 messages went out", "an administrator has paused it");
        assertThat(admin.post(page + "/reschedule", "when=at&time=" + inHours(5))
                        .body())
                .contains("has started");

        admin.submit("/console/accounts/twilio/resume", "");
        sent.awaitAll("DELIVERED", 2);
        assertThat(admin.text(page))
                .contains("Finished", "2 of 2 messages went out")
                .doesNotContain("has stopped");
    }

    @Test
    void aZoneWhoseTimeHadPassedNeitherStartsACampaignNorGetsASecondTurn() {
        String list = "phone,first name,tz\n07400100001,Sam,Europe/London\n07400100002,Kim,Asia/Tokyo\n";
        Sent sent = offer(shop.audienceOf(list), ", 'schedule_local': '" + inHours(3) + "'");
        sent.awaitAll("SUPPRESSED", 1);
        String page = "/console/campaigns/" + sent.id();
        assertThat(admin.text(page)).contains("Scheduled", "Nothing has gone out yet", "had already passed");

        assertThat(admin.post(page + "/reschedule", "when=local&if_past=suppress&time=" + inHours(-2))
                        .body())
                .contains("has passed for every recipient");
        admin.submit(page + "/reschedule", "when=at&time=" + inHours(30));
        hub.advance(Duration.ofHours(20));
        hub.settle();
        assertThat(twilio.calls()).isEmpty();

        hub.advance(Duration.ofHours(12));
        sent.awaitAll("DELIVERED", 1);
        assertThat(sent.counts()).isEqualTo(Map.of("DELIVERED", 1, "SUPPRESSED", 1));
        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("Hi Sam");
    }

    @Test
    void aRequestWithItsOwnRecipientsShowsItsMessageAfterItsAudienceHasGone() {
        Sent sent =
                shop.send("{'notification_type': 'offer', 'spread': '1s', 'template_params': {'voucher': 'SECRET9'},"
                        + " 'recipients': [{'phone': '" + PHONE + "', 'params': {'firstName': 'Sam'}}]}");
        sent.awaitAll("DELIVERED", 1);
        Sent timed = shop.send("{'notification_type': 'offer', 'schedule_at': '"
                + hub.clock.instant().plusSeconds(3_600) + "', 'recipients': [{'phone': '" + PHONE
                + "', 'params': {'firstName': 'Sam'}}]}");

        assertThat(admin.text("/console/campaigns/" + sent.id()))
                .contains("Hi Sam, use ******")
                .doesNotContain("SECRET9");
        assertThat(admin.text("/console/campaigns/" + timed.id())).contains("Scheduled", "Hi [firstName]");
    }

    @Test
    void aCancelledCampaignKeepsItsValuesForACopyUntilItsAudienceIsErasedOrDeleted() {
        String later = ", 'template_params': {'firstName': 'Samantha'}, 'schedule_at': '"
                + hub.clock.instant().plusSeconds(3_600) + "'";
        String toDelete = shop.audienceOf("phone\n07400100001\n");
        List<Sent> both = List.of(offer(shop.audienceOf("phone\n" + PHONE + "\n"), later), offer(toDelete, later));
        for (Sent sent : both) {
            sent.steer("cancel");
            sent.awaitAll("SUPPRESSED", 1);
            assertThat(admin.get(OFFER + "?copy=" + sent.id()).body()).contains("Copy of Spring", "Samantha");
        }

        hub.advance(Duration.ofSeconds(1));
        shop.given("POST", "/v1/erasures", "{'phone': '" + PHONE + "'}");
        admin.submit("/console/campaigns/audiences/shop/" + toDelete + "/delete", "");

        eventually(() -> assertThat(new DatabaseContents(hub).columnsHolding("Samantha", PHONE))
                .isEmpty());
    }

    @Test
    void anotherTenantsCampaignsAudiencesAndTestsDoNotExistForAMarketer() {
        Sent foreign = held("other");
        String page = "/console/campaigns/" + foreign.id();
        String id = foreign.status().at("/campaign/audience_id").asString();
        admin.post("/console/campaigns/audiences/other/" + id + "/save", "audience_name=Theirs");
        String test = StringUtils.substringBetween(
                admin.post(page + "/test", "test_to=07400100009").body(), "/campaigns/tests/", "\"");
        ConsoleSession marketer = ConsoleSession.as(hub, "marketer");

        var answers = new ArrayList<>(List.of(
                marketer.get(page + "/failures"),
                marketer.get(page + "/failures.csv"),
                marketer.get(OFFER + "?copy=" + foreign.id()),
                marketer.get("/console/campaigns/tests/" + test),
                marketer.post(page + "/test", "test_to=07400100009"),
                marketer.post(page + "/reschedule", ""),
                marketer.post(OFFER + "/test", "test_to=07400100009&saved=" + id)));
        for (String tenant : List.of("shop", "other")) {
            String audience = "/console/campaigns/audiences/" + tenant + "/" + id;
            answers.add(marketer.get(audience + "/faults.csv"));
            Stream.of("/save", "/delete", "/dismiss")
                    .forEach(verb -> answers.add(marketer.post(audience + verb, "audience_name=Mine")));
        }

        assertThat(answers).extracting(HttpResponse::statusCode).containsOnly(404);
        assertThat(admin.text("/console/campaigns/tests/" + test)).contains("Test of offer");
        assertThat(admin.text("/console/campaigns/audiences/saved")).contains("Theirs");
        assertThat(marketer.text("/console/campaigns/audiences/saved")).doesNotContain("Theirs");
        assertThat(admin.post("/console/campaigns/audiences/other/" + id + "/delete", "")
                        .body())
                .contains("cannot be deleted yet");
        assertThat(admin.text("/console/campaigns/audiences/saved")).contains("Theirs");
    }
}
