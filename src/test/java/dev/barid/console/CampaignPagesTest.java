package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.audience.Audience;
import dev.barid.campaign.CampaignService;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.Ids;
import dev.barid.infra.audit.AuditLog;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.net.http.HttpResponse;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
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
}
