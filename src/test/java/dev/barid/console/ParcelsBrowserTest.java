package dev.barid.console;

import dev.barid.testing.Shipped;
import org.junit.jupiter.api.Test;

class ParcelsBrowserTest extends ConsoleBrowser {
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
            follow(page, "BADFORMAT1");
            page.getByLabel("Tracking number").fill("1.2E+11");
            button(page, "Correct and try again").click();
            expect(page, "a spreadsheet turned this into a number");
            page.getByLabel("Tracking number").fill("1ZX00T570300004219");
            button(page, "Correct and try again").click();
            shows(page.locator("h1")).hasText("1ZX00T570300004219");
            typo.await("REGISTERED");

            follow(page, "Actions");
            expect(page, "correct shipment" + typo.id());
        });
    }
}
