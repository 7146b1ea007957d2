package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.audience.Audience;
import dev.barid.campaign.CampaignService;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConsolePagesTest extends HubTest {
    private static final String LIST = "phone,first name\n07400100001,Sam\n07400100002,Kim\n";
    private static final String OFFER = "/console/campaigns/new/shop/offer";

    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    private String found(String text) {
        return admin.get(admin.submit("/console/search", "text=" + URLEncoder.encode(text, UTF_8)))
                .body();
    }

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
    void everyKindOfKeyFindsItsDeliveryOrShipment() {
        Sent sent = shop.send("""
                {'notification_type': 'plain', 'request_id': 'login-1', 'template_params': {'code': '493021'},
                 'recipients': [{'user_id': 'u1', 'phone': '+447400123456'}]}""").await("DELIVERED");
        String delivery = sent.delivery().path("delivery_id").asString();
        Shipped shipped = Shipped.send(
                        shop,
                        "LV10000001",
                        ", 'order_id': 'A-1', 'recipient': {'user_id': 'u2', 'phone': '07400100001', 'email': '" + EMAIL
                                + "'}")
                .await("REGISTERED");

        assertThat(List.of(
                        "u1",
                        PHONE,
                        " 07400 123456 ",
                        delivery,
                        sent.delivery().path("provider_message_id").asString()))
                .allSatisfy(key -> assertThat(found(key))
                        .contains("/deliveries/" + delivery)
                        .doesNotContain("/shipments/"));
        assertThat(List.of("login-1", sent.id()))
                .allSatisfy(key -> assertThat(found(key)).contains("/notifications/" + sent.id()));
        assertThat(List.of("A-1", "lv10000001", "u2", "+447400100001", "Sam@Example.org", shipped.id()))
                .allSatisfy(key -> assertThat(found(key))
                        .contains("/shipments/" + shipped.id())
                        .doesNotContain("/deliveries/")
                        .doesNotContainIgnoringCase(EMAIL));
        assertThat(found("nobody")).contains("Nothing matches");
        assertThat(admin.text("/console/deliveries/" + delivery))
                .containsSubsequence(
                        "The hub accepted the request.",
                        "Attempt 1, through twilio, was accepted.",
                        "A receipt said that it arrived.");
        assertThat(admin.text("/console/notifications/" + sent.id())).contains("login-1", "1 of 1 deliveries finished");
    }

    @Test
    void reportsShowEachGroupWithItsRates() {
        assertThat(admin.text("/console/reports?tenant=unserved")).contains("No delivery was made");
        shop.sendCode("plain", PHONE).await("DELIVERED");

        assertThat(admin.text("/console/reports?by=provider&step=day&tenant=shop"))
                .containsSubsequence("By provider", "twilio 1 100%", "Over time");
        assertThat(admin.get("/console/reports?by=colour").statusCode()).isEqualTo(422);
    }

    @Test
    void aPauseOfTheWholeHubShowsOnceAndOnlyItsOwnButtonEndsIt() {
        hub.admin().given("POST", "/admin/v1/hub/pause", "");
        assertThat(admin.text("/console"))
                .containsOnlyOnce("The whole hub Nothing is sent")
                .doesNotContain("Account paused");

        admin.submit("/console/accounts/twilio/resume", "");
        assertThat(admin.text("/console")).contains("twilio stays paused with the whole hub");

        admin.submit("/console/hub/resume", "");
        shop.sendCode("plain", PHONE).await("DELIVERED");
    }

    @Test
    void whatAScriptChangesIsOnRecordToo() {
        hub.admin().given("POST", "/admin/v1/pause", "{'class': 'bulk'}");
        hub.admin().given("POST", "/admin/v1/dead-letters/replay", "{'filter': {'tenant': 'shop'}}");
        hub.admin()
                .given(
                        "POST",
                        "/admin/v1/dead-letters/discard",
                        "{'filter': {'account': 'twilio', 'lane': 'sms.bulk'}}");
        admin.submit("/console/reload", "");

        assertThat(admin.text("/console/actions"))
                .contains(
                        "admin pause bulk work of every tenant",
                        "admin replay dead letters 0 of tenant shop",
                        "admin discard dead letters 0 of lane sms.bulk, account twilio")
                .containsOnlyOnce("admin reload no change");
    }

    @Test
    void aDeliveryThatWaitsNamesThePauseThatHoldsIt() {
        admin.submit("/console/pause", "tenant=shop&class=");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");
        hub.advance(Duration.ofMinutes(2));

        assertThat(admin.text("/console/deliveries/"
                        + sent.delivery().path("delivery_id").asString()))
                .contains("It has not been sent yet.", "This work is on hold: paused by admin.");
        assertThat(admin.text("/console"))
                .containsSubsequence(
                        "Late sms.transactional Its oldest work has waited 2 min.", "Paused all work of shop", "Lanes");

        admin.submit("/console/resume", "tenant=shop");
        sent.await("DELIVERED");
        eventually(() -> {
            hub.bean(ClusterMetrics.class).save();
            assertThat(admin.text("/console")).contains("Over target", "more than one in a hundred took over 2 s");
        });
    }

    @Test
    void anAccountThatItsProviderRefusesComesFirstAndOnce() {
        hub.bean(Alerts.class).raise(Alert.Kind.DROP_FAILED, "shop", "A file was refused");
        twilio.setFaults(Faults.NONE.withRefusedLogin(true));
        shop.sendCode("plain", PHONE);

        eventually(() -> assertThat(hub.alerts()).contains("account_paused twilio", "drop_failed shop"));

        assertThat(admin.text("/console"))
                .containsSubsequence(
                        "Account paused twilio",
                        "The provider refused it",
                        "Drop failed shop A file was refused.",
                        "Lanes")
                .containsOnlyOnce("Account paused")
                .doesNotContain("All well");
    }

    @Test
    void anUploadIsSentOnceHoweverOftenItsFormIsSubmitted() {
        String form = "audience=" + shop.audienceOf(LIST) + "&when=now";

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
                                "audience="
                                        + foreign.status()
                                                .at("/campaign/audience_id")
                                                .asString()),
                        marketer.get("/console/campaigns/new/shop/plain")))
                .extracting(HttpResponse::statusCode)
                .containsOnly(404);
        assertThat(marketer.text(page)).contains("This file waits for approval");
        assertThat(marketer.post(page + "/dry-run", "when=now").body()).contains("Hi Sam", "Approve 2 messages");

        marketer.submit(page + "/approve", "when=local&if_past=suppress&time=" + tomorrow);
        assertThat(marketer.text(page)).contains("Scheduled", "12:00 in each zone");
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

    @Test
    void unknownsAreGroupedAndShipmentsAreCorrectedInBulk() {
        twilio.setFaults(Faults.NONE.withServerError(504));
        shop.sendCode("plain", phones(0, 2)).awaitAll("UNKNOWN", 2);
        List<Shipped> refused = Shipped.send(shop, "live", new String[] {"NOCARRIER1", "NOCARRIER2"});
        refused.forEach(shipped -> shipped.await("NEEDS_CORRECTION carrier_not_detected"));

        assertThat(admin.text("/console/attention"))
                .containsSubsequence("No answer", "2 in sms.transactional", "Carrier not detected", "2 to correct");
        assertThat(admin.text("/console/attention/unknowns?reason=no_answer&lane=sms.transactional&tenant=shop"))
                .contains("+44•••000", "+44•••001");

        admin.submit(
                "/console/attention/corrections",
                "tenant=shop&carrier=usps&id=" + refused.get(0).id() + "&id="
                        + refused.get(1).id());
        refused.forEach(shipped -> shipped.await("REGISTERED"));
    }

    @Test
    void everyTypeHasItsPreviewAndTheCatalogShowsNoKey() {
        assertThat(hub.bean(Catalog.class).types().keySet())
                .allSatisfy(type -> assertThat(admin.text("/console/catalog/" + type))
                        .contains("Rules")
                        .doesNotContain("There is no preview"));
        assertThat(admin.text("/console/catalog/offer?locale=ms")).contains("Hai [firstName]");
        assertThat(admin.get("/console/catalog/order.update/mail")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("sandbox; default-src 'none'");
        assertThat(admin.text("/console/catalog"))
                .contains("told", "night every type Asia/Kolkata GB 21:00 to 08:00", "trying Rehearsing")
                .doesNotContain("-key", "whsec_", "sha256", "7400", EMAIL);
        assertThat(ConsoleSession.as(hub, "marketer").text("/console/catalog"))
                .contains("shop")
                .doesNotContain("told");
    }

    @Test
    void whatIsUnclearGetsAPageThatSaysSoAndChangesNothing() {
        assertThat(List.of(
                        admin.post("/console/attention/dead-letters/discard", ""),
                        admin.post("/console/attention/dead-letters/discard", "id=x"),
                        admin.post("/console/attention/dead-letters/discard", "id=" + (Ids.MIN + ",").repeat(10_001)),
                        admin.post("/console/pause", "tenant=&class="),
                        admin.post("/console/resume", "tenant=&class="),
                        admin.post("/console/search", "text=a%00b"),
                        admin.post(OFFER + "/send", "when=now"),
                        admin.get("/console/search?for=damaged"),
                        admin.get("/console/actions?before=x")))
                .extracting(HttpResponse::statusCode)
                .containsOnly(422);
        assertThat(List.of(
                        "/deliveries/x",
                        "/shipments/" + Ids.MIN,
                        "/notifications/" + Ids.MIN,
                        "/catalog/nothing",
                        "/catalog/plain/mail",
                        "/nothing"))
                .extracting(path -> admin.get("/console" + path).statusCode())
                .containsOnly(404);
        assertThat(hub.count("operator_action")).isZero();
    }
}
