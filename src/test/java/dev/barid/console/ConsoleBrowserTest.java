package dev.barid.console;

import com.microsoft.playwright.Page;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Chromium;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConsoleBrowserTest extends ConsoleBrowser {
    @Test
    void anAdminReplaysTheDeadLettersThatCanStillBeSentAndIsOnRecord() {
        twilio.setFaults(Faults.NONE.withServerError(503));
        Sent late = shop.sendCode("once", PHONE).await("DEAD_LETTER provider_unavailable");
        hub.advance(Duration.ofHours(1));
        Sent dead = shop.sendCode("once", phones(0, 3));
        dead.awaitAll("DEAD_LETTER", 3);
        twilio.reset();

        as("admin", page -> {
            follow(page, "Needs attention");
            expect(page, "1 expired");
            PageCheck.passes(page, "attention");
            follow(page, "4 in sms.transactional");
            shows(page.locator("tbody tr").first())
                    .containsText(Pattern.compile("once by sms.*44•••456.*Expired", Pattern.DOTALL));
            PageCheck.passes(page, "dead-letters");
            button(page, "Replay those ticked").click();
            shows(page.locator("#problem")).containsText("Tick at least one");
            page.locator("[name=id]").last().check();
            button(page, "Replay those ticked").click();
            expect(page, "Replayed 1 dead letter.");
            button(page, "Replay all 2").click();
            expect(page, "Replayed 2 dead letters. 1 other was not sent", "The hub has given up on nothing.");
            PageCheck.passes(page, "attention-empty");
            dead.awaitAll("DELIVERED", 3);
            late.await("EXPIRED expired");

            follow(page, "Actions");
            expect(page, "replay dead letters2 of reason provider_unavailable");
            PageCheck.passes(page, "actions");
        });
    }

    @Test
    void onCallFindsTheCodesThatFailedInTheLastTenMinutesByKeyboard() {
        as("support", page -> {
            open(page, "/messages");
            expect(page, "No message has been made yet.");
            PageCheck.passes(page, "messages-empty");

            twilio.setFaults(Faults.NONE.withServerError(503));
            shop.sendCode("once", "+447400100111").await("DEAD_LETTER provider_unavailable");
            String earlier = hub.clock
                    .instant()
                    .atZone(Chromium.ZONE)
                    .plusMinutes(2)
                    .format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm"));
            hub.advance(Duration.ofMinutes(11));
            shop.sendCode("once", "+447400100222").await("DEAD_LETTER provider_unavailable");
            twilio.reset();
            shop.sendCode("plain", "+447400100333").await("DELIVERED");
            page.reload();
            shows(page.locator("tbody tr")).hasCount(3);
            shows(page.locator("tbody tr").first()).containsText(" JST");
            PageCheck.passes(page, "messages");

            page.keyboard().press("Tab");
            shows(page.locator(":focus")).hasText("Skip to the page");
            Stream.of("Enter", "Tab", "Tab", "ArrowDown", "ArrowDown").forEach(page.keyboard()::press);
            page.getByLabel("Class").selectOption("transactional");
            page.getByLabel("Period").selectOption("10m");
            button(page, "Show").press("Enter");
            showsOnly(page, "+44•••222");

            page.getByLabel("Ending").fill(earlier);
            button(page, "Show").click();
            showsOnly(page, "+44•••111");
        });
    }

    private static void showsOnly(Page page, String address) {
        shows(page.locator("tbody td[data-label=To]")).hasText(new String[] {address});
    }
}
