package dev.barid.shipment.intake;

import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.DELIVERED;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.IN_TRANSIT;
import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.shipment.ParcelRetention;
import dev.barid.shipment.ShipmentHubTest;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.Receiver;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What two tenants who send one number can see of each other's details. */
@Tag("slow")
class SharedParcelTest extends ShipmentHubTest {

    private static final String LOCKED = "NEEDSZIP01";
    private static final String WITH_CODE = ", 'destination_postal_code': 'N1 9GU'";
    private static final String ASKED_FOR_CODE = "NEEDS_CORRECTION details_required";

    private final Api second = hub.as("told");

    private static void showsNothing(Shipped shipped) {
        assertThat(shipped.await(ASKED_FOR_CODE).events("status")).isEmpty();
        assertThat(List.of("status", "sub_status", "provider_status", "status_as_of", "carrier", "registered_at"))
                .allSatisfy(field -> assertThat(shipped.at(field)).isEmpty());
    }

    @Test
    void scansThatAPostalCodeUnlockedAreOnlyForTenantsWhoSupplyIt() {
        Shipped first = Shipped.send(shop, LOCKED, WITH_CODE).await("REGISTERED");
        Shipped others = Shipped.send(second, LOCKED, FOR_A_GUEST);
        scan(LOCKED, DELIVERED);
        first.awaitStatus("DELIVERED");

        showsNothing(others);
        for (String guess : List.of("{}", "{'carrier': null}", "{'destination_postal_code': 'N1 9GX'}")) {
            others.correct(guess);
            showsNothing(others);
        }
        showsNothing(Shipped.send(second, LOCKED, ", 'order_id': 'B-2'"));
        assertThat(texts()).isEmpty();
        assertThat(hub.receiver.posts())
                .extracting(Receiver.Post::json)
                .isNotEmpty()
                .allSatisfy(event -> assertThat(event.toString())
                        .contains("details_required")
                        .doesNotContainIgnoringCase("delivered"));

        others.correct("{'destination_postal_code': 'n19gu'}");

        assertThat(others.await("REGISTERED").events("status")).containsExactly("DELIVERED");
        assertThat(first.registration()).isEqualTo("REGISTERED");
        assertThat(provider.charges()).isOne();
    }

    @Test
    void aTenantThatWasRefusedGainsNothingFromAnothersPostalCode() {
        Shipped refused = Shipped.send(second, LOCKED, ", 'carrier': 'usps'").await(ASKED_FOR_CODE);

        Shipped others = Shipped.send(shop, LOCKED, WITH_CODE).await("REGISTERED");
        scan(LOCKED, IN_TRANSIT);

        others.awaitStatus("IN_TRANSIT");
        showsNothing(refused);
    }

    @Test
    void havingTheCarrierDetectedIsNoWayToAnothersScans() {
        Shipped refused = Shipped.send(second, LOCKED, ", 'carrier': 'fedex'").await(ASKED_FOR_CODE);
        Shipped others =
                Shipped.send(shop, LOCKED, WITH_CODE + ", 'carrier': 'usps'").await("REGISTERED");
        scan(LOCKED, IN_TRANSIT);
        others.awaitStatus("IN_TRANSIT");

        refused.correct("{'carrier': null}");

        showsNothing(refused);
    }

    @Test
    void aSecondTenantsPostalCodeIsSentOnlyWhereTheCarrierWantsOne() {
        var bare = new ArrayList<Shipped>();
        var coded = new ArrayList<Shipped>();
        together(() -> List.of(NUMBER, LOCKED).forEach(number -> {
            bare.add(Shipped.send(second, number, ""));
            coded.add(Shipped.send(shop, number, WITH_CODE));
        }));

        coded.forEach(shipped -> shipped.await("REGISTERED"));

        bare.get(0).await("REGISTERED");
        showsNothing(bare.get(1));
    }

    @Test
    void erasingThePostalCodeDoesNotOpenWhatItUnlocked() {
        Shipped first =
                Shipped.send(shop, LOCKED, WITH_CODE + ", 'user_id': 'u1'").await("REGISTERED");
        shop.delete("/v1/users/u1");
        hub.settle();
        assertThat(first.at("user_id")).isEmpty();

        Shipped others = Shipped.send(second, LOCKED, "");
        scan(LOCKED, IN_TRANSIT);

        first.awaitStatus("IN_TRANSIT");
        showsNothing(others);
    }

    @Test
    void aCarrierThatTheProviderCorrectsIsNoWayToAnothersScans() {
        Shipped first =
                Shipped.send(shop, NUMBER, WITH_CODE + ", 'carrier': 'ups'").await("REGISTERED");
        Shipped others = Shipped.send(second, NUMBER, ", 'carrier': 'fedex'").await("REGISTERED");
        // The simulator corrects no carrier.
        hub.jdbc().sql("UPDATE parcel SET provider_carrier = '100002'").update();
        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        scan(NUMBER, IN_TRANSIT);

        hub.advance(Duration.ofDays(1));

        first.awaitStatus("IN_TRANSIT");
        showsNothing(others);
        others.correct("{'destination_postal_code': 'N1 9GU'}");
        others.await("REGISTERED").awaitStatus("IN_TRANSIT");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecordThatOutlivedRetentionStaysClosedToAnImportWithoutItsPostalCode(boolean onAfterShip) {
        Api tenant = onAfterShip ? hub.as("duo") : shop;
        deliverAndForget(tenant, onAfterShip ? hub.simulator.afterShip() : provider);

        Shipped imported =
                Shipped.send(tenant, "backfill", new String[] {NUMBER}).get(0);

        showsNothing(imported);
        imported.correct("{'destination_postal_code': 'N1 9GU'}");
        imported.awaitStatus("DELIVERED");
    }

    @Test
    void aLaterParcelReplacesARecordThatOutlivedRetentionWithAnotherPostalCode() {
        deliverAndForget(shop, provider);

        Shipped later = Shipped.send(second, NUMBER, ", 'destination_postal_code': '80331'");

        eventually(() -> assertThat(provider.charges()).isEqualTo(2));
        assertThat(later.await("REGISTERED").events("status")).isEmpty();
        scan(NUMBER, IN_TRANSIT);
        assertThat(later.awaitStatus("IN_TRANSIT").events("status")).containsExactly("IN_TRANSIT");
    }

    private void deliverAndForget(Api tenant, TrackingSimulator tracking) {
        Shipped first = Shipped.send(tenant, NUMBER, WITH_CODE).await("REGISTERED");
        tracking.scan(NUMBER, DELIVERED, hub.clock.instant());
        first.awaitStatus("DELIVERED");
        hub.advance(Duration.ofDays(3));
        hub.bean(ParcelRetention.class)
                .remove(hub.jdbc()
                        .sql("SELECT id FROM parcel")
                        .query(UUID.class)
                        .list());
    }

    @Test
    void aTenantCannotTellWhenAnotherSentTheNumber() {
        Shipped.send(shop, NUMBER, "").await("REGISTERED");
        hub.advance(Duration.ofHours(1));

        Shipped later = Shipped.send(second, NUMBER, "");

        assertThat(later.at("registered_at")).isEqualTo(later.at("accepted_at"));
    }
}
