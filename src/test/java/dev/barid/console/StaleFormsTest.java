package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An admin presses a button on a page that the hub has moved on from. */
@Tag("browser")
class StaleFormsTest extends HubTest {
    private static final String GOOD_NUMBER = "1ZX00T570300004219";

    private void asAdmin(Consumer<Page> test) {
        Chromium.withPage(page -> {
            page.setDefaultTimeout(60_000);
            page.onDialog(dialog -> dialog.accept());
            open(page, "/login");
            page.getByLabel("User").fill("admin");
            page.getByLabel("Password").fill("admin-password");
            press(page, "Log in");
            expect(page, "Lanes");
            test.accept(page);
        });
    }

    private void open(Page page, String path) {
        page.navigate(hub.managementUrl() + "/console" + path);
    }

    private static void press(Page page, String button) {
        page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(button).setExact(true))
                .click();
    }

    private static void expect(Page page, String text) {
        PlaywrightAssertions.assertThat(page.locator("body"))
                .containsText(text, new LocatorAssertions.ContainsTextOptions().setTimeout(60_000));
    }

    private Sent deadLetters(int first, int count) {
        twilio.setFaults(Faults.NONE.withServerError(503));
        Sent sent = shop.sendCode("once", phones(first, count));
        sent.awaitAll("DEAD_LETTER", count);
        twilio.setFaults(Faults.NONE);
        return sent;
    }

    @Test
    void aGroupsButtonCoversTheDeadLettersThatItShowed() {
        deadLetters(0, 1);
        asAdmin(page -> {
            open(page, "/attention");
            deadLetters(1, 5);
            press(page, "Discard");
            expect(page, "Discarded 1 dead letter.");

            deadLetters(6, 2);
            press(page, "Replay all 5");
            expect(page, "Replayed 5 dead letters.");
            hub.settle();

            Sent newest = deadLetters(8, 1);
            press(page, "Replay everything");
            expect(page, "Replayed 2 dead letters.");
            newest.await("DEAD_LETTER provider_unavailable");
        });
    }

    @Test
    void aCorrectionIsRefusedOnceSomeoneElseHasCorrectedTheShipment() {
        List<Shipped> typos = Shipped.send(shop, "live", new String[] {"BADFORMAT1", "BADFORMAT2", "BADFORMAT3"});
        typos.forEach(typo -> typo.await("NEEDS_CORRECTION invalid_number"));
        asAdmin(page -> {
            open(page, "/shipments/" + typos.get(0).id());
            typos.get(0).correct("{'tracking_number': '" + GOOD_NUMBER + "'}");
            typos.get(0).await("REGISTERED");
            press(page, "Correct and try again");
            expect(page, "has changed since this page was shown");

            open(page, "/attention/corrections?reason=invalid_number&tenant=shop");
            typos.get(1).correct("{'tracking_number': 'NEEDSZIP01'}");
            typos.get(1).await("NEEDS_CORRECTION details_required");
            page.getByLabel("Tick all").check();
            press(page, "Try those ticked again");
            expect(page, "The hub tries 1 shipment again. It refused 1: The shipment has changed");
        });
        hub.settle();
        assertThat(typos.get(0).at("tracking_number")).isEqualTo(GOOD_NUMBER);
        assertThat(hub.simulator.track17().isTracking(GOOD_NUMBER)).isTrue();
    }

    @Test
    void resumeDoesNotEndAPauseThatItsPageDidNotShow() {
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        asAdmin(page -> {
            // As in a tab that is not in front, which does not refresh itself.
            page.evaluate("Object.defineProperty(document, 'hidden', {value: true})");
            hub.advance(Duration.ofSeconds(1));
            hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop', 'class': 'bulk'}");

            press(page, "Resume all work of shop");
            expect(page, "nothing was resumed");

            open(page, "");
            press(page, "Resume all work of shop");
            expect(page, "Resumed all work of shop.");
        });
    }
}
