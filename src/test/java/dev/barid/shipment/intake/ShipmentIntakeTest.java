package dev.barid.shipment.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.shipment.ShipmentHubTest;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.Crowd;
import dev.barid.testing.Shipped;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShipmentIntakeTest extends ShipmentHubTest {

    private Api.Answer post(String... items) {
        return shop.post("/v1/shipments", "{'shipments': " + List.of(items) + "}");
    }

    @Test
    void aShipmentIsRegisteredUnderItsCarriersCodeAndKeepsItsLeadingZeros() {
        Shipped shipped = Shipped.send(
                        shop, "00340434161094042557", ", 'carrier': 'DHL Paket', 'order_id': 'A-1', 'user_id': 'u1'")
                .await("REGISTERED");

        assertThat(List.of(
                        shipped.at("tracking_number"),
                        shipped.at("carrier"),
                        shipped.at("order_id"),
                        shipped.at("status")))
                .containsExactly("00340434161094042557", "dhl-paket", "A-1", "");
        assertThat(Shipped.send(shop, "00340434161094042557", ", 'carrier': 7041"))
                .isEqualTo(shipped);
        assertThat(batchesTo("register")).containsExactly(List.of("00340434161094042557"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1z x00 t57 03 0000 4219",
                " 1ZX00T570300004219\\t",
                "1ZX00T57\u200b0300004219\u00a0",
                "１ＺX00T570300004219"
            })
    void aNumberAsItWasTypedIsTheSameShipment(String typed) {
        assertThat(Shipped.send(shop, typed, "")).isEqualTo(Shipped.send(shop, NUMBER, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'tracking_number': '9.40011E+21'}                            | invalid_tracking_number | a spreadsheet turned this into a number
            {'tracking_number': '9,40011E+21'}                            | invalid_tracking_number | a spreadsheet turned this into a number
            {'tracking_number': 9400111899223197428490}                   | invalid_tracking_number | must be a string
            {'tracking_number': '1ZX00T570300004219 1ZX00T570300004220'}  | invalid_tracking_number | more than one number
            {'tracking_number': 'UPS 1ZX00T570300004219'}                 | invalid_tracking_number | starts with a carrier
            {'tracking_number': 'STRAßE12345'}                            | invalid_tracking_number | only Latin letters
            {'tracking_number': '1234'}                                   | invalid_tracking_number | 5
            {'order_id': 'A-1'}                                           | invalid_tracking_number | is required
            {'tracking_number': 'LV100000001', 'carrier': 'dhl'}          | invalid_carrier         | could be any of dhl-
            {'tracking_number': 'LV100000001', 'carrier': 'pigeon'}       | invalid_carrier         | is not a known carrier
            {'tracking_number': 'LV100000001', 'recipient': {'phone': 1}} | invalid                 | recipient.phone
            {'tracking_number': 'LV100000001', 'colour': 'red'}           | invalid                 | colour: is unknown
            'LV100000001'                                                 | invalid                 | must hold keys and values
            """)
    void oneBadShipmentIsRefusedWithItsCauseAndStopsNoOther(String item, String code, String cause) {
        Api.Answer answer = post("{'tracking_number': 'LV200000001'}", item, "{'tracking_number': 'LV200000002'}");

        assertThat(answer.status()).isEqualTo(202);
        assertThat(answer.at("/shipments/1/error/code")).isEqualTo(code);
        assertThat(answer.at("/shipments/1/error/reason")).contains(cause);
        assertThat(new Shipped(shop, answer.at("/shipments/2/shipment_id")).at("tracking_number"))
                .isEqualTo("LV200000002");
        assertThat(hub.count("shipment")).isEqualTo(2);
    }

    @Test
    void aRequestIsRefusedWholeForItsSizeItsClassItsKeyOrWantOfAnAccount() {
        String one = "{'shipments': [{'tracking_number': '" + NUMBER + "'}]}";

        assertThat(post(Collections.nCopies(1_001, "{}").toArray(String[]::new)).errors())
                .containsExactly("shipments: must hold from 1 to 1000 shipments");
        assertThat(shop.post("/v1/shipments", one.replace("{'ship", "{'class': 'reconcile', 'ship"))
                        .errors())
                .containsExactly("class: must be one of: live, backfill");
        assertThat(hub.as("sender").post("/v1/shipments", one).status()).isEqualTo(403);
        assertThat(hub.as("unserved").post("/v1/shipments", one).at("/detail")).contains("No tracking account");
        assertThat(hub.count("parcel")).isZero();
    }

    @Test
    void aNumberSentWithAndWithoutItsCarrierAndByTwoTenantsIsRegisteredOnceAndFollowedByEach() {
        Shipped first = Shipped.send(shop, NUMBER, FOR_A_GUEST).await("REGISTERED");
        Shipped others = Shipped.send(hub.as("other"), NUMBER, ", 'carrier': 'ups'");

        assertThat(Shipped.send(shop, NUMBER, ", 'carrier': 'ups'")).isEqualTo(first);
        assertThat(others.id()).isNotEqualTo(first.id());
        assertThat(others.at("order_id")).isEmpty();
        assertThat(hub.as("other").get("/v1/shipments/" + first.id()).status()).isEqualTo(404);
        scan(NUMBER, TrackingSimulator.Stage.IN_TRANSIT);
        first.awaitStatus("IN_TRANSIT");
        others.awaitStatus("IN_TRANSIT");
        assertThat(timesSent(NUMBER)).isOne();
    }

    @Test
    void racingCopiesMakeOneParcel() {
        var turn = new AtomicInteger();
        List<List<Shipped>> answers;
        try (var crowd = new Crowd(12)) {
            answers = crowd.run(() -> {
                var shuffled = new ArrayList<>(List.of(numbers("LV", 30)));
                int own = turn.getAndIncrement();
                Collections.shuffle(shuffled, new Random(own));
                return Shipped.sendAll(
                        hub.as(own % 2 == 0 ? "shop" : "other"),
                        "live",
                        shuffled.stream()
                                .map(number -> "{'tracking_number': '" + number + "'"
                                        + (own % 3 == 0 ? ", 'carrier': 'usps'}" : "}"))
                                .toList());
            });
        }
        hub.settle();

        assertThat(answers.stream().flatMap(List::stream).map(Shipped::id).distinct())
                .hasSize(60);
        assertThat(batchesTo("register").stream().flatMap(List::stream)).containsExactlyInAnyOrder(numbers("LV", 30));
    }

    @Test
    void oneNumberUnderTwoNamedCarriersIsTwoParcelsThatNeverShareABatch() {
        together(() -> Shipped.sendAll(
                shop,
                "live",
                List.of(
                        "{'tracking_number': '123456789012', 'carrier': 'fedex'}",
                        "{'tracking_number': '123456789012', 'carrier': 'ups'}")));
        hub.settle();

        assertThat(batchesTo("register")).containsExactly(List.of("123456789012"), List.of("123456789012"));
        assertThat(shop.get("/v1/shipments?tracking_number=1234%205678%209012&registration=registered")
                        .json()
                        .findValuesAsString("carrier"))
                .containsExactlyInAnyOrder("fedex", "ups");
    }

    @Test
    void aShipmentSentAgainAddsWhatItLackedAndChangesNothingElse() {
        Shipped first = Shipped.sendAll(shop, "backfill", List.of("{'tracking_number': '" + NUMBER + "'}"))
                .get(0);

        Shipped.send(shop, NUMBER, ", 'order_id': 'A-1', 'user_id': 'u1'");
        Shipped.send(shop, NUMBER, ", 'order_id': 'A-1', 'user_id': 'u2'");

        assertThat(List.of(first.at("class"), first.at("order_id"), first.at("user_id")))
                .containsExactly("live", "A-1", "u1");
    }

    @Test
    void theSeventeenthBackfillRequestIsRefusedAtOnceWhileLiveShipmentsAreAccepted() {
        Shipped.send(shop, NUMBER, "").await("REGISTERED");
        String backfill = "{'class': 'backfill', 'shipments': [{'tracking_number': '" + NUMBER + "'}]}";
        var answers = new ArrayList<CompletableFuture<Api.Answer>>();

        // No admitted request can finish while its parcel is locked, so the first answer is the refusal.
        hub.bean(Database.class).runInTransaction(Pool.BACKGROUND, () -> {
            hub.jdbc().sql("SET LOCAL idle_in_transaction_session_timeout = 0").update();
            hub.bean(ParcelStore.class).lockNumbers(List.of(NUMBER));
            for (int request = 0; request < 17; request++) {
                answers.add(CompletableFuture.supplyAsync(
                        () -> shop.post("/v1/shipments", backfill), task -> new Thread(task).start()));
            }
            var refusal = (Api.Answer) CompletableFuture.anyOf(answers.toArray(CompletableFuture[]::new))
                    .join();

            assertThat(refusal.status()).isEqualTo(429);
            assertThat(refusal.at("/detail")).isEqualTo("Too many backfill requests are under way.");
            assertThat(refusal.headers().firstValue("Retry-After")).contains("1");
            assertThat(post("{'tracking_number': 'LV1000000000'}").status()).isEqualTo(202);
        });

        assertThat(answers).filteredOn(answer -> answer.join().status() == 202).hasSize(16);
        assertThat(shop.post("/v1/shipments", backfill).status()).isEqualTo(202);
    }

    @Test
    void shipmentsAreListedInPagesByRegistrationOrOrderToTheirTenantAlone() {
        Shipped.send(shop, "live", numbers("LV", 5));
        Shipped.send(shop, "BADFORMAT1", ", 'order_id': 'A-1'").await("NEEDS_CORRECTION invalid_number");
        Shipped.send(hub.as("other"), NUMBER, ", 'order_id': 'A-1'");
        hub.settle();

        Api.Answer page = hub.as("warehouse").get("/v1/shipments?limit=4");
        Api.Answer rest = hub.as("reader").get("/v1/shipments?cursor=" + page.at("/next_cursor"));
        assertThat(Stream.of(page, rest)
                        .flatMap(answer -> answer.json().findValuesAsString("tracking_number").stream()))
                .hasSize(6)
                .doesNotHaveDuplicates();
        for (String query : List.of("registration=NEEDS_CORRECTION", "order_id=A-1")) {
            assertThat(shop.get("/v1/shipments?" + query).json().findValuesAsString("tracking_number"))
                    .containsExactly("BADFORMAT1");
        }
        assertThat(hub.as("sender").get("/v1/shipments").status()).isEqualTo(403);
    }

    @Test
    void noAddressOrPostalCodeIsStoredInTheClear() {
        Shipped.send(
                        shop,
                        NUMBER,
                        FOR_A_GUEST + ", 'destination_postal_code': 'SW1A 2AA', 'params': {'first_name': 'Samira'}")
                .await("REGISTERED");

        String rows = hub.jdbc()
                .sql(
                        "SELECT parcel::text || shipment::text || encode(parcel.destination || shipment.destination, 'escape') || encode(recipient, 'escape') FROM parcel, shipment")
                .query(String.class)
                .single();
        assertThat(rows).contains(NUMBER).doesNotContain("7400123456", "SW1A", "Samira");
    }
}
