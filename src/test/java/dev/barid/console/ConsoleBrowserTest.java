package dev.barid.console;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Sent;
import org.junit.jupiter.api.Test;

class ConsoleBrowserTest extends ConsoleBrowser {
    @Test
    void anAdminReplaysDeadLettersAndIsOnRecord() {
        twilio.setFaults(Faults.NONE.withServerError(503));
        Sent dead = shop.sendCode("once", phones(0, 3));
        dead.awaitAll("DEAD_LETTER", 3);
        twilio.reset();

        as("admin", page -> {
            expect(page, "3 dead letters");
            follow(page, "Review");
            follow(page, "3 in sms.transactional");
            page.locator("[name=id]").first().check();
            button(page, "Replay those ticked").click();
            expect(page, "Replayed 1 dead letter.");
            button(page, "Replay all 2").click();
            expect(page, "Replayed 2 dead letters.", "The hub has given up on nothing.");
            dead.awaitAll("DELIVERED", 3);

            follow(page, "Actions");
            PageCheck.passes(page, "actions");
            expect(page, "replay dead letters2 of reason provider_unavailable");
        });
    }
}
