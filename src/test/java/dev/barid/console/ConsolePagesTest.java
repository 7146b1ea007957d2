package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.Catalog;
import dev.barid.infra.Ids;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.HubTest;
import dev.barid.testing.Shipped;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsolePagesTest extends HubTest {
    private static final String OFFER = "/console/campaigns/new/shop/offer";

    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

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
    void unknownsAreGroupedAndShipmentsAreCorrectedInBulk() {
        twilio.setFaults(Faults.NONE.withServerError(504));
        shop.sendCode("plain", phones(0, 2)).awaitAll("UNKNOWN", 2);
        List<Shipped> refused = Shipped.send(shop, "live", new String[] {"NOCARRIER1", "NOCARRIER2"});
        refused.forEach(shipped -> shipped.await("NEEDS_CORRECTION carrier_not_detected"));

        assertThat(admin.text("/console/attention"))
                .containsSubsequence("No answer", "2 in sms.transactional", "Carrier not detected", "2 to correct");
        assertThat(admin.text(
                        "/console/messages?state=UNKNOWN&reason=no_answer&channel=sms&class=transactional&tenant=shop"))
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
                        admin.get("/console/messages?since=soon"),
                        admin.get("/console/messages?state=lost"),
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
