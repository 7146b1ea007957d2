package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class OnCallBrowserTest extends ConsoleBrowser {
    @Test
    void aRefusedLoginIsFoundExplainedTestedAndMended() {
        AccountPageTest.forgetErrorsAndTests(hub);
        as("admin", page -> {
            expect(page, "All well");
            PageCheck.passes(page, "overview-empty");
            follow(page, "twilio");
            expect(page, "No error in the last 24 hours.");
            PageCheck.passes(page, "account-empty");

            twilio.setFaults(Faults.NONE.withRefusedLogin(true));
            Sent code = shop.sendCode("plain", PHONE);
            eventually(() -> assertThat(hub.count("hold")).isOne());
            shop.sendCode("plain", phones(10, 4));
            hub.advance(Duration.ofSeconds(15));
            eventually(() -> assertThat(hub.count("hold WHERE probe_at > since + interval '15 s'"))
                    .isOne());
            follow(page, "Overview");
            shows(firstConcern(page)).containsText("Twilio rejected the credentials (error 20003).");
            shows(firstConcern(page)).containsText("in providers/twilio.yaml, and reload.");
            expect(page, "Its oldest work has waited", "See the 4 waiting");
            PageCheck.passes(page, "overview-refused");

            follow(page, "Runbook");
            shows(page.locator(":target")).containsText("The provider refused the login");
            PageCheck.passes(page, "runbook");
            page.goBack();
            button(page, "Try again twilio").click();
            expect(page, "If its provider still refuses, it pauses again.");
            eventually(() -> assertThat(hub.count("hold")).isOne());

            open(page, "");
            follow(page, "Open twilio");
            sendTest(page, "12");
            shows(page.locator(".field-error")).containsText("Phone number");
            sendTest(page, "+447400100001");
            shows(page.locator("#test-answer")).containsText("Twilio rejected the credentials (error 20003). Check");

            twilio.setFaults(Faults.NONE);
            sendTest(page, "+447400100001");
            shows(page.locator("#test-answer")).containsText("Twilio took the message.");
            assertThat(hub.count("hold")).isZero();
            hub.advance(Duration.ofMinutes(1));
            code.await("DELIVERED");
            eventually(() -> assertThat(hub.count("test_message WHERE state = 'DELIVERED'"))
                    .isOne());
            page.reload();
            shows(page.locator("#tests")).containsText("Delivered");
            PageCheck.passes(page, "account-full");
            follow(page, "Overview");
            expect(page, "All well");
        });
    }

    @Test
    void aStoppedFanOutAndASilentHubAreNeverShownAsWell() throws Exception {
        hub.withRouteStopped(
                "fanout.transactional",
                () -> as("support", page -> {
                    shop.sendCode("plain", phones(0, 300));
                    page.reload();
                    shows(firstConcern(page)).containsText("fanout.transactional It does not run");
                    shows(page.locator("tr:has-text('fanout.transactional')")).containsText("not while stopped");
                    expect(page, "1 waiting");
                    PageCheck.passes(page, "overview-stopped");

                    page.route("**/console", route -> route.fulfill(new Route.FulfillOptions().setStatus(404)));
                    shows(page.getByText("Not live")).isVisible();
                    shows(page.locator(".while-live")).isHidden();
                    PageCheck.passes(page, "overview-stale");
                    hub.jdbc().sql("DELETE FROM work").update();
                }));
    }

    @Test
    void anAdminPausesAndResumesAndIsOnRecord() {
        as("admin", page -> {
            var questions = new ArrayList<String>();
            page.onDialog(dialog -> questions.add(dialog.message()));
            pause(page, "bulk");
            assertThat(questions).isEmpty();
            pause(page, "transactional");
            assertThat(questions).singleElement().asString().contains("login codes", "every tenant");
            button(page, "Resume transactional work of every tenant").click();
            expect(page, "Resumed transactional");
            button(page, "Resume bulk work of every tenant").click();
            expect(page, "Resumed bulk");

            page.locator("#account-twilio button").click();
            shows(page.locator("#account-twilio .badge")).hasText("Paused");
            hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'other'}");
            // Only the page's own refresh can bring this button.
            button(page, "Resume all work of other").click();
            expect(page, "Resumed all work of other.");
            assertThat(hub.count("hold")).isOne();

            follow(page, "Actions");
            shows(page.locator("tbody")).containsText("adminpause accounttwilio");
        });
    }

    private static Locator firstConcern(Page page) {
        return page.locator(".concerns li").first();
    }

    private static void sendTest(Page page, String phone) {
        page.getByLabel("Phone number").fill(phone);
        page.getByLabel("For the tenant").selectOption("shop");
        button(page, "Send a test").click();
    }

    private static void pause(Page page, String trafficClass) {
        page.locator("#pause-work [name=class]").selectOption(trafficClass);
        button(page, "Pause this work").click();
        expect(page, "Paused " + trafficClass + " work of every tenant.");
    }
}
