package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import java.util.ArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** The console as operators use it. No page may log an error, which a breach of its policy would be. */
@Tag("browser")
abstract class ConsoleBrowser extends HubTest {
    private static final int PATIENCE_MILLIS = 1_000 * Integer.getInteger("patience", 60);
    static final String HOSTILE = "<img src=x onerror=alert(1)>\"'{{token}}";

    @BeforeAll
    static void raiseTheAssertionTimeout() {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
    }

    void as(String operator, Consumer<Page> test) {
        Chromium.withPage(page -> {
            var errors = new ArrayList<String>();
            page.setDefaultTimeout(PATIENCE_MILLIS);
            page.onPageError(errors::add);
            page.onConsoleMessage(message -> {
                // Not a refusal that the test asked for, nor the driver's own script in a sandboxed frame.
                if (message.type().equals("error")
                        && !message.text().matches("(?s).*(status of 4|Blocked script execution).*")) {
                    errors.add(message.text());
                }
            });
            page.onDialog(dialog -> {
                if (!dialog.type().equals("confirm")) {
                    errors.add("A script ran: " + dialog.message());
                }
                dialog.accept();
            });
            open(page, "");
            logIn(page, operator, operator + "-password");
            shows(page.locator(".top form")).containsText(operator);
            test.accept(page);
            assertThat(errors).isEmpty();
        });
    }

    int open(Page page, String path) {
        return page.navigate(hub.managementUrl() + "/console" + path).status();
    }

    static void logIn(Page page, String user, String password) {
        page.getByLabel("User").fill(user);
        page.getByLabel("Password").fill(password);
        button(page, "Log in").click();
    }

    static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    static void follow(Page page, String link) {
        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link))
                .first()
                .click();
    }

    static LocatorAssertions shows(Locator part) {
        return PlaywrightAssertions.assertThat(part);
    }

    static void expect(Page page, String... texts) {
        Stream.of(texts).forEach(text -> shows(page.locator("body")).containsText(text));
    }

    void search(Page page, String text) {
        open(page, "/search");
        page.getByLabel("What to find").fill(text);
        button(page, "Search").click();
        expect(page, "Found for");
    }
}
