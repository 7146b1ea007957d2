package dev.barid.api.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.shipment.ShipmentHubTest;
import dev.barid.shipment.ToldTenantSettings;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import dev.barid.testing.Api;
import dev.barid.testing.Shipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TrackingPageTest extends ShipmentHubTest {
    private static final String SIGNED_FOR = """
            {"event": "TRACKING_UPDATED", "data": {"number": "%s", "carrier": 100002, "track_info": {
              "latest_status": {"status": "Delivered", "sub_status": "Delivered_Other"},
              "tracking": {"providers": [{"provider": {"key": 100002}, "events": [
                {"time_raw": {"date": "2099-03-04"}, "sub_status": "Delivered_Other",
                 "description": "Signed by <b>Kowalski</b>", "location": "12 Elm Street"},
                {"time_raw": {"date": "2099-03-03", "time": "17:05:00"}, "description": "Called Kowalski"}]}]}}}}
            """.formatted(NUMBER);

    @RegisterExtension
    final ToldTenantSettings settings = new ToldTenantSettings(hub);

    private final Api anyone = new Api(hub.url(), "");

    private String pathOf(Shipped shipped) {
        return shipped.at("tracking_url").substring(hub.url().toString().length());
    }

    private String page(String path) {
        return anyone.unchecked("GET", path, "").text();
    }

    @Test
    void thePageShowsNothingOfThePersonUnlessTheTenantAsksForTheCarriersWords() {
        Shipped shipped = Shipped.send(
                        hub.as("told"),
                        NUMBER,
                        ", 'order_id': 'order-kowalski', 'destination_city': 'Elmford', 'recipient': {'user_id': 'kowalski', 'phone': '"
                                + PHONE + "'}")
                .await("REGISTERED");
        provider.post(SIGNED_FOR);
        String path = pathOf(shipped.awaitStatus("DELIVERED"));

        Api.Answer answer = anyone.unchecked("GET", path, "", "Accept-Language", "en-GB");
        assertThat(answer.text())
                .contains("<h1>Delivered</h1>", NUMBER, "UPS", "Update from the carrier", "4 Mar<", "3 Mar, 17:05<")
                .doesNotContainIgnoringCase("kowalski", "Elm Street", "Elmford", "7400123456", "<time ");
        assertThat(Stream.of("Referrer-Policy", "X-Robots-Tag", "Cache-Control")
                        .flatMap(name -> answer.headers().firstValue(name).stream()))
                .containsExactly("no-referrer", "noindex", "no-store");

        settings.set("""
                shipment_page_scan_texts: true
                branding: {logo: "https://shop.example/logo.png", texts: {he: {tracking.delivered: נמסר}}}
                """);
        assertThat(page(path + "?locale=he"))
                .contains(
                        "Signed by &lt;b&gt;Kowalski",
                        "12 Elm Street",
                        "dir=\"rtl\"",
                        "<h1>נמסר</h1>",
                        "shop.example/logo.png");
    }

    @Test
    void onlyTheLinkThatTheHubMadeOpensAPage() {
        String first = pathOf(Shipped.send(shop, NUMBER, ""));
        String second = pathOf(Shipped.send(shop, "1ZSECOND1", ""));
        int signature = first.indexOf('~');

        assertThat(page(first)).contains("No news from the carrier yet");
        assertThat(List.of(
                        first.substring(0, signature),
                        first.substring(0, first.length() - 1),
                        second.substring(0, signature) + first.substring(signature)))
                .allSatisfy(path ->
                        assertThat(anyone.unchecked("GET", path, "").status()).isEqualTo(404));
        assertThat(page("/t/x?locale=de")).contains("Dieses Paket kann nicht angezeigt werden");
    }

    @Test
    void thePageHidesWhatItsTenantMayNotSeeAMissedEstimateAndALateScan() {
        Shipped shipped = Shipped.send(shop, NUMBER, ", 'destination_postal_code': 'AB1 2CD'")
                .await("REGISTERED");
        Shipped stranger = Shipped.send(hub.as("other"), NUMBER, "").await("NEEDS_CORRECTION details_required");
        provider.estimate(NUMBER, LocalDate.of(2020, 1, 1), LocalDate.of(2020, 1, 1));
        scan(NUMBER, Stage.OUT_FOR_DELIVERY);
        scan(NUMBER, Stage.IN_TRANSIT);
        shipped.awaitStatus("IN_TRANSIT");

        assertThat(page(pathOf(shipped))).contains("<h1>Out for delivery</h1>").doesNotContain("Expected delivery");
        assertThat(page(pathOf(stranger))).doesNotContain("UPS", "Out for delivery");
        assertThat(Stream.of("estimated_delivery", "last_scan_at", "carrier_name")
                        .map(stranger::at))
                .containsOnly("");
    }

    @Test
    void everyLanguageHasEveryText() throws IOException {
        Path folder = Path.of("src/main/resources/tracking-texts");
        try (var files = Files.list(folder)) {
            assertThat(files)
                    .hasSize(10)
                    .allSatisfy(file -> assertThat(keysOf(file)).isEqualTo(keysOf(folder.resolve("en.properties"))));
        }
    }

    private static List<String> keysOf(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> line.split(" = ", 2)[0])
                .toList();
    }
}
