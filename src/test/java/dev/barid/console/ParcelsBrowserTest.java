package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.shipment.ShipmentHubTest;
import dev.barid.shipment.ToldTenantSettings;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import dev.barid.testing.Api;
import dev.barid.testing.Chromium;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ParcelsBrowserTest extends ConsoleBrowser {
    @RegisterExtension
    final ToldTenantSettings settings = new ToldTenantSettings(hub);

    private final TrackingSimulator provider = hub.simulator.track17();

    private Instant hoursAgo(int hours) {
        return hub.clock.instant().minus(Duration.ofHours(hours));
    }

    private LocalDate inDays(int days) {
        return LocalDate.ofInstant(hub.clock.instant(), ZoneOffset.UTC).plusDays(days);
    }

    private Shipped travelling(
            Api tenant, String number, String more, int firstScanHoursAgo, Stage last, int lastScanHoursAgo) {
        Shipped shipped = Shipped.send(tenant, number, more).await("REGISTERED");
        provider.estimate(number, inDays(2), inDays(3));
        provider.scan(number, Stage.IN_TRANSIT, hoursAgo(firstScanHoursAgo));
        provider.scan(number, last, hoursAgo(lastScanHoursAgo));
        eventually(() -> assertThat(shipped.events("status")).hasSize(2));
        return shipped;
    }

    @Test
    void staffFindLateSilentAndFailedParcelsAndCompareCarriers() {
        as("admin", page -> {
            follow(page, "Parcels");
            expect(page, "No parcel is late.");
            PageCheck.passes(page, "parcels-empty");

            String late = ", 'promised_by': '" + inDays(-3) + "'";
            travelling(
                    shop,
                    "1ZX00T570300004219",
                    late + ", 'order_id': 'A-1', 'user_id': 'u1'",
                    250,
                    Stage.IN_TRANSIT,
                    200);
            travelling(
                    hub.as("other"),
                    "LZ100200300CN",
                    late + ", 'order_id': '<b>{{token}}'",
                    90,
                    Stage.DELIVERY_FAILED,
                    50);
            travelling(shop, "1ZX00T570300005555", "", 40, Stage.DELIVERED, 1);
            travelling(shop, "1ZX00T570300006666", "", 70, Stage.DELIVERED, 1);
            travelling(shop, "LZ100200999CN", "", 280, Stage.DELIVERED, 1);
            page.reload();
            expect(page, "1ZX00T570300004219", "<b>{{token}}", "Late by 2 days", "China Post · other");
            PageCheck.passes(page, "parcels-late");

            follow(page, "Failed");
            shows(page.locator("tbody th a")).hasText(new String[] {"LZ100200300CN"});
            follow(page, "Transit times");
            shows(page.locator("tbody tr").first()).containsText("UPS21.6 days3.0 days");
            PageCheck.passes(page, "parcels-transit");

            follow(page, "No scan for days");
            shows(page.locator("tbody th a")).hasText(new String[] {"1ZX00T570300004219"});
            page.getByLabel("No scan for").selectOption("2");
            button(page, "Show").click();
            shows(page.locator("tbody th a")).hasCount(2);
            page.locator("select[name=tenant]").selectOption("shop");
            button(page, "Show").click();
            shows(page.locator("tbody th a")).hasCount(1);

            follow(page, "1ZX00T570300004219");
            expect(page, "It is late", "has not scanned it for 8 days", "The carrier's estimate is");
            PageCheck.passes(page, "shipment-late");
            button(page, "Stop following").click();
            expect(page, "Its customer is sent nothing more.");
            button(page, "Follow again").click();
            expect(page, "The hub follows it again.");

            search(page, "a-1");
            expect(page, "1ZX00T570300004219");
        });
    }

    @Test
    void aLongListHasPagesAndOnlyAnAdminChangesAnything() {
        List<Shipped> all = Shipped.sendAll(
                shop,
                "live",
                Stream.of(ShipmentHubTest.numbers("1Z", 51))
                        .map(number -> "{'tracking_number': '" + number + "', 'promised_by': '2020-01-01'}")
                        .toList());
        var support = ConsoleSession.as(hub, "support");

        Matcher next = Pattern.compile("from(?:=|&#x3D;)([-\\w]+)")
                .matcher(support.get("/console/parcels").body());
        assertThat(next.find()).isTrue();
        assertThat(support.text("/console/parcels?from=" + next.group(1)))
                .containsOnlyOnce("Late by")
                .doesNotContain("Next 50");
        String path = "/console/shipments/" + all.get(0).id();
        assertThat(support.text(path)).doesNotContain("Stop following");
        assertThat(support.post(path + "/stop", "").statusCode()).isEqualTo(403);
        assertThat(ConsoleSession.as(hub, "marketer").get("/console/parcels").statusCode())
                .isEqualTo(403);
    }

    @Test
    void aCustomerReadsTheTrackingPageInTheirOwnZoneAndLanguage() {
        settings.set("vars: {brand: Acme, support_url: 'https://shop.example/help'}\nbranding: {color: '#1d5bd6'}");
        Shipped shipped = travelling(
                hub.as("told"), "1ZX00T570300004219", ", 'promised_by': '" + inDays(-1) + "'", 60, Stage.IN_TRANSIT, 5);
        String inTokyo = DateTimeFormatter.ofPattern("HH:mm").format(hoursAgo(5).atZone(Chromium.ZONE));
        Chromium.withPage(page -> {
            page.navigate(shipped.at("tracking_url") + "?locale=en-GB");
            expect(page, "Acme", "On its way", "Expected delivery", "longer than we promised", "UPS");
            shows(page.locator("time").first()).containsText(inTokyo.replaceFirst("^0", ""));
            PageCheck.passes(page, "tracking");

            page.navigate(shipped.at("tracking_url") + "?locale=ar");
            expect(page, "في الطريق");
            PageCheck.passes(page, "tracking-arabic");

            page.navigate(Shipped.send(shop, "1ZUNSCANNED1", "").at("tracking_url") + "?locale=de");
            PageCheck.passes(page, "tracking-empty");
        });
    }

    @Test
    void anAdminSuppliesTheDetailThatACarrierWants() {
        Shipped shipped = Shipped.send(shop, "NEEDSDATE1", "").await("NEEDS_CORRECTION details_required");
        as("admin", page -> {
            open(page, "/shipments/" + shipped.id());
            expect(page, "The carrier wants these details: ship date.");

            page.getByLabel("Ship date").fill("2027-03-14");
            button(page, "Correct and try again").click();

            shipped.await("REGISTERED");
        });
    }

    @Test
    void anAdminCorrectsATrackingNumberAndIsOnRecord() {
        Shipped typo = Shipped.send(shop, "BADFORMAT1", "").await("NEEDS_CORRECTION invalid_number");
        as("admin", page -> {
            open(page, "/attention");
            follow(page, "1 to correct");
            expect(page, "(error -18010012)");
            PageCheck.passes(page, "corrections");
            follow(page, "BADFORMAT1");
            expect(page, "(error -18010012)");
            PageCheck.passes(page, "shipment-refused");
            page.getByLabel("Tracking number").fill("1.2E+11");
            button(page, "Correct and try again").click();
            expect(page, "a spreadsheet turned this into a number");
            page.getByLabel("Tracking number").fill("1ZX00T570300004219");
            button(page, "Correct and try again").click();
            shows(page.locator("h1")).hasText("1ZX00T570300004219");
            typo.await("REGISTERED");
            provider.scan("1ZX00T570300004219", Stage.IN_TRANSIT, hub.clock.instant());
            expect(page, "It was corrected: tracking number.", "The number was BADFORMAT1.", "Sorted at hub");

            search(page, "badformat1");
            expect(page, "1ZX00T570300004219");

            follow(page, "Actions");
            expect(page, "correct shipment" + typo.id());
        });
    }
}
