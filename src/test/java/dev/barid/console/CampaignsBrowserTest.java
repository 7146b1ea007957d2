package dev.barid.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.barid.simulator.core.message.MessageCall;
import org.junit.jupiter.api.Test;

class CampaignsBrowserTest extends ConsoleBrowser {
    private static void upload(Page page, String file) {
        page.locator("[type=file]").setInputFiles(new FilePayload("list.csv", "text/csv", file.getBytes(UTF_8)));
        expect(page, "Rows taken");
    }

    @Test
    void aMarketerUploadsAFileSeesItsDryRunAndSendsIt() {
        text("SM1", "+15005550007", "STOP");

        as("marketer", page -> {
            shows(page.locator("nav a")).hasText(new String[] {"Campaigns", "Reports", "Catalog"});
            follow(page, "New campaign");
            shows(page.locator("main h2")).hasText(new String[] {"shop"});
            follow(page, "offer sms");
            upload(page, "phone,first name\n07400100001,Sam\n07400100002,Kim\nnonsense,Lee\n07400123456,Ali\n");
            expect(page, "Rows taken 3", "Rows refused 1", "is not a phone number");
            page.getByLabel("voucher").fill("SECRET9");
            page.locator("[name=when]").selectOption("at");
            button(page, "Dry run").click();
            expect(page, "is required, unless it is to start at once");
            page.locator("[name=when]").selectOption("now");
            button(page, "Dry run").click();

            shows(page.locator("#dry-run .figure")).hasText(new String[] {"2", "1", "3", "2"});
            expect(page, "Opted out", "Hi Sam, use *******");
            assertThat(twilio.calls()).isEmpty();
            page.getByLabel("voucher").fill("SECRET10");
            shows(button(page, "Send 2 messages")).hasCount(0);
            button(page, "Dry run").click();
            button(page, "Send 2 messages").click();

            expect(page, "3 of 3 deliveries finished", "2 of 2 are known to have arrived");
            assertThat(twilio.calls())
                    .extracting(MessageCall::text)
                    .containsExactlyInAnyOrder("Hi Sam, use SECRET10", "Hi Kim, use SECRET10");
            assertThat(open(page, "/search")).isEqualTo(403);
            expect(page, "Not allowed");
        });
    }

    @Test
    void hostileTextInAFileStaysText() {
        as("admin", page -> {
            open(page, "/campaigns/new/shop/offer");
            upload(page, "phone,first name\n07400100001,\"" + HOSTILE.replace("\"", "\"\"") + "\"\n");
            button(page, "Dry run").click();
            expect(page, "Hi " + HOSTILE);
            shows(page.locator("img")).hasCount(0);
        });
    }
}
