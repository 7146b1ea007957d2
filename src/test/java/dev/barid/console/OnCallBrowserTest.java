package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OnCallBrowserTest extends ConsoleBrowser {
    @Test
    void anAdminPausesAndResumesAndIsOnRecord() {
        as("admin", page -> {
            follow(page, "Overview");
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
}
