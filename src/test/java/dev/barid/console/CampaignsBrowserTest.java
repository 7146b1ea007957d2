package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Sheets;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

class CampaignsBrowserTest extends ConsoleBrowser {
    private static void upload(Page page, byte[] file) {
        page.locator("[type=file]").setInputFiles(new FilePayload("customers.csv", "text/csv", file));
    }

    private static void upload(Page page, String file) {
        upload(page, file.getBytes(UTF_8));
        expect(page, "Rows taken");
    }

    private static List<String> download(Page page, String link) {
        Path file = page.waitForDownload(() -> follow(page, link)).path();
        return Uncheck.apply(Files::readAllLines, file);
    }

    private static void faultAt(Page page, String text) {
        shows(page.locator("label .field-error").first()).containsText(text);
    }

    @Test
    void aMarketerUploadsTestsAndSendsACampaignAndLearnsWhyMessagesFailed() {
        text("SM1", "+15005550007", "STOP");
        String list =
                "phone,email,first name,City\n07400100001,broken,Sam,Leeds\n07400100002,,Kim,York\nnonsense,,Lee,Hull\n"
                        + "07400123456,,Ali,Bath\n" + twilio.recipientFor(ForcedOutcome.INVALID_RECIPIENT)
                        + ",,Jo,Ely\n";
        as("marketer", page -> {
            shows(page.locator("nav a")).hasText(new String[] {"Campaigns", "Reports", "Catalog"});
            PageCheck.passes(page, "campaigns-empty");
            follow(page, "New campaign");
            shows(page.locator("main h2")).hasText(new String[] {"shop"});
            PageCheck.passes(page, "campaign-types");
            follow(page, "offer By SMS");
            button(page, "Preview").click();
            faultAt(page, "Campaign name is needed");
            PageCheck.passes(page, "campaign-new-empty");

            page.getByLabel("Campaign name").fill("Spring sale");
            upload(page, list);
            expect(
                    page,
                    "Rows taken 4",
                    "Rows refused 1",
                    "the row is kept without it",
                    "nothing from the column “City”");
            assertThat(download(page, "Download all rows with a fault")).hasSize(3);
            page.waitForFileChooser(() -> page.locator("[type=file]").click()).setFiles(new Path[0]);
            assertThat(page.evaluate("document.querySelector('[type=file]').files[0].name"))
                    .isEqualTo("customers.csv");

            page.getByLabel("Voucher").fill("SECRET9");
            page.getByLabel("Test recipient").fill("07400123456");
            button(page, "Send a test").click();
            faultAt(page, "Test recipient gets no test. The recipient has opted out");
            page.getByLabel("Test recipient").fill("07400100009");
            button(page, "Send a test").click();
            Page test = page.waitForPopup(() -> follow(page, "See what became of it"));
            expect(test, "Confirmed to have arrived");
            PageCheck.passes(test, "campaign-test");
            test.close();

            button(page, "Preview").click();
            shows(page.locator("#dry-run .figure")).hasText(new String[] {"3", "1", "3"});
            expect(page, "has opted out", "Hi Sam, use *******", "1 of the file's 5 rows was refused");
            PageCheck.passes(page, "campaign-new-full");
            page.getByLabel("Voucher").fill("SECRET10");
            shows(button(page, "Send 3 messages")).hasCount(0);
            button(page, "Preview").click();
            shows(button(page, "Send 3 messages")).isVisible();

            // A restart ends every session, as logging out does.
            page.evaluate(
                    "fetch('/console/logout', {method: 'POST', body: new URLSearchParams(new FormData(document.querySelector('.top form')))}).then(() => 0)");
            button(page, "Send 3 messages").click();
            expect(page, "nothing was sent or changed");
            assertThat(hub.count("campaign")).isZero();
            Page login = page.waitForPopup(() -> follow(page, "Log in in a new tab"));
            logIn(login, "marketer", "marketer-password");
            shows(login.locator(".top form")).containsText("marketer");
            login.close();
            button(page, "Send 3 messages").click();
            expect(page, "The campaign is created");

            eventually(
                    () -> assertThat(hub.countDeliveries("state = 'DELIVERED'")).isEqualTo(3));
            page.reload();
            expect(
                    page,
                    "Spring sale",
                    "by marketer",
                    "2 of 4 messages went out",
                    "Hi Sam, use ******",
                    "customers.csv",
                    "(error 21211)",
                    "has opted out");
            assertThat(page.content()).doesNotContain("SECRET", "/console/messages");
            PageCheck.passes(page, "campaign-finished");
            assertThat(download(page, "Download as CSV"))
                    .hasSize(3)
                    .anySatisfy(line -> assertThat(line).startsWith("5,,'+44•••456,SMS,Not sent,Opted out,"))
                    .anySatisfy(line -> assertThat(line).startsWith("6,").contains("21211"));
            assertThat(twilio.calls())
                    .filteredOn(MessageCall::accepted)
                    .extracting(MessageCall::text)
                    .containsExactlyInAnyOrder("Hi Sam, use SECRET9", "Hi Sam, use SECRET10", "Hi Kim, use SECRET10");
            assertThat(open(page, "/search")).isEqualTo(403);
            expect(page, "Not allowed");
        });
    }

    @Test
    void aNewsletterIsScheduledProofreadMovedAndDuplicatedToASavedAudience() {
        LocalDate day = LocalDate.ofInstant(hub.clock.instant(), ZoneOffset.UTC).plusDays(2);
        as("marketer", page -> {
            follow(page, "Saved audiences");
            expect(page, "No audience is saved");
            PageCheck.passes(page, "audiences-empty");

            open(page, "/campaigns/new/shop/promo.newsletter");
            page.getByLabel("Campaign name").fill("March news");
            upload(page, "email,name\nolga@example.org,Ольга\n".getBytes(Charset.forName("windows-1251")));
            page.getByLabel("Character set").selectOption("windows-1251");
            page.getByLabel("Audience name").fill("Readers");
            button(page, "Save audience").click();
            expect(page, "Saved as “Readers”");
            page.getByLabel("Headline").fill("Boots are back");
            page.getByLabel("URL").fill("https://shop.example/boots");
            page.getByLabel("Start").selectOption("at");
            page.getByLabel("Spread over").fill("15 min");
            button(page, "Preview").click();
            faultAt(page, "Date and time is needed");
            page.getByLabel("Date and time").fill(day + "T09:00");
            button(page, "Preview").click();
            faultAt(page, "Message is needed");
            page.getByLabel("Message").fill(HOSTILE);
            button(page, "Preview").click();
            shows(page.frameLocator("iframe").locator("body")).containsText("Hello Ольга");
            button(page, "Schedule 1 message").click();

            expect(
                    page,
                    "Scheduled",
                    "Nothing has gone out yet",
                    "09:00:00 in Europe/London",
                    "JST for you",
                    "15 min",
                    HOSTILE);
            shows(page.frameLocator("iframe").locator("h1")).hasCSS("font-size", "24px");
            shows(page.frameLocator("iframe").locator("body")).containsText(HOSTILE);
            shows(page.locator("img")).hasCount(0);
            PageCheck.passes(page, "campaign-scheduled");
            shows(page.getByLabel("Date and time")).hasValue(day + "T09:00");
            page.getByLabel("Date and time").fill(day + "T11:30");
            button(page, "Reschedule").click();
            expect(page, "The new time is set", "11:30:00 in Europe/London");

            follow(page, "Duplicate");
            shows(page.getByLabel("Campaign name")).hasValue("Copy of March news");
            shows(page.locator("[name=saved] :checked")).hasText("Readers (1 recipient)");
            page.getByLabel("Headline").fill("Last day for boots");
            button(page, "Preview").click();
            button(page, "Send 1 message").click();
            expect(page, "The campaign is created");
            eventually(() ->
                    assertThat(smtp.calls()).extracting(MessageCall::subject).containsExactly("Last day for boots"));

            open(page, "/campaigns");
            expect(page, "Copy of March news", "1 of 1 message went out", "0 of 1 message went out");
            PageCheck.passes(page, "campaigns-full");
            page.locator("tr:has-text('Scheduled') th a").click();
            button(page, "Cancel campaign").click();
            expect(page, "before it was cancelled");
            eventually(() ->
                    assertThat(hub.count("campaign WHERE finished_at IS NULL")).isZero());
            open(page, "/campaigns/audiences/saved");
            PageCheck.passes(page, "audiences-full");
            follow(page, "Use in a campaign");
            follow(page, "Newsletter");
            shows(page.locator("[name=saved] :checked")).hasText("Readers (1 recipient)");
            open(page, "/campaigns/audiences/saved");
            button(page, "Delete").click();
            expect(page, "No audience is saved");
        });
    }

    @Test
    void anApproverSeesWhatWasRefusedAndFollowsACountIntoTheFeed() {
        String imports = "/v1/imports/notifications?notification_type=offer&file_name=";
        shop.given("POST", imports + "autumn.csv", "phone,first name\nnonsense,Sam\n");
        shop.given(
                "POST",
                imports + "spring.csv",
                "phone,first name\n07400100001,Sam\n07400100002,Kim\nnonsense,Lee\n07400100003,\n");
        as("admin", page -> {
            open(page, "/campaigns");
            expect(page, "autumn.csv", "No row was taken", "Needs approval");
            PageCheck.passes(page, "campaigns-waiting");
            assertThat(download(page, "Download the refused rows")).hasSize(2);
            button(page, "Dismiss").click();
            expect(page, "Dismissed");
            shows(page.locator("#refused-files")).hasCount(0);

            follow(page, "spring.csv");
            expect(page, "Rows refused 2", "is not a phone number", "Hi Sam");
            button(page, "Preview").click();
            expect(page, "2 of the file's 4 rows were refused");
            PageCheck.passes(page, "campaign-held");
            button(page, "Approve 2 messages").click();
            expect(page, "approved by admin");
            eventually(
                    () -> assertThat(hub.countDeliveries("state = 'DELIVERED'")).isEqualTo(2));
            page.reload();
            page.locator(".breakdown a").click();
            expect(page, "+44•••001", "+44•••002");

            open(page, "/campaigns/new/shop/offer");
            upload(page, "name,city\nSam,Leeds\n".getBytes(UTF_8));
            shows(page.locator("#upload")).containsText("No header was found");
            upload(page, Sheets.withHiddenRows());
            expect(page, "2 rows hidden");
            button(page, "Take only the visible rows").click();
            expect(page, "Rows taken 1", "Hidden in the sheet 2");

            open(page, "/catalog");
            PageCheck.passes(page, "catalog");
            follow(page, "promo.newsletter");
            expect(page, "Expires after");
            PageCheck.passes(page, "catalog-type");
        });
    }
}
