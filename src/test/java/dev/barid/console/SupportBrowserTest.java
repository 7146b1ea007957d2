package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.barid.infra.Json;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.TestHub;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SupportBrowserTest extends ConsoleBrowser {
    @Test
    void supportFindsWhyACodeWasNotSentAndCanChangeNothing() {
        text("SM1", "+15005550006", "STOP");
        shop.sendCode("plain", PHONE).await("SUPPRESSED opted_out");

        as("support", page -> {
            expect(page, "Lanes");
            shows(page.locator("main button")).hasCount(0);

            search(page, "07400 123456");
            assertThat(page.url() + page.content()).doesNotContain("123456");
            follow(page, "plain by sms");

            shows(page.locator(".verdict")).containsText("It was not sent.");
            expect(
                    page,
                    "The recipient has opted out of these messages.",
                    "Said no to everything by sms.",
                    "+44•••456");
            assertThat(page.content()).doesNotContain("7400123456", TestHub.CODE);
            follow(page, "See this person");
            expect(page, "Known to shop by address.", "They texted STOP.", "No parcel is on record.");
            PageCheck.passes(page, "person-guest");

            button(page, "Log out").click();
            expect(page, "You are logged out.");
            open(page, "/actions");
            logIn(page, "support", "wrong");
            expect(page, "do not match");
            logIn(page, "support", "support-password");
            expect(page, "No operator has changed anything.");
        });
    }

    @Test
    void supportGoesFromAPhoneLinkToTheFallbackAndToAllThatIsKnownOfThePerson() {
        String phone = twilio.recipientFor(ForcedOutcome.UNDELIVERED);
        shop.given("PUT", "/v1/users/u1", """
                {'phone': '%s', 'email': '%s', 'locale': 'de', 'time_zone': 'Europe/Berlin', 'attributes': {'first_name': 'Samantha'}}
                """.formatted(phone, EMAIL));
        shop.given("PUT", "/v1/users/u2", "{}");
        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': [{'notification_type': 'letter'}]}");
        shop.sendCode("chain", "'u1'").await("FAILED_PERMANENT rejected", "PROVIDER_ACCEPTED");
        shop.send(
                "{'notification_type': 'cart.reminder', 'template_params': {'url': 'https://shop.example'}, 'recipients': ['u1']}");
        Shipped.send(shop, "LV10000001", ", 'order_id': 'A-1', 'recipient': {'user_id': 'u1'}")
                .await("REGISTERED");
        hub.admin().post("/admin/v1/pause", "{'class': 'transactional'}");
        Sent expired = shop.sendCode("plain", "'u1'").await("PLANNED");
        hub.advance(Duration.ofMinutes(61));
        hub.admin().post("/admin/v1/resume", "{'class': 'transactional'}");
        expired.await("EXPIRED expired");

        as("support", page -> {
            var urls = new ArrayList<String>();
            page.onRequest(request -> urls.add(request.url()));
            Locator box = page.getByLabel("What to find");
            open(page, "/search");
            box.fill("nobody");
            box.press("Enter");
            expect(page, "Nothing matches");
            PageCheck.passes(page, "search-empty");

            box.fill("tel:" + phone);
            box.press("Enter");
            expect(page, "chain by sms", "chain by email", "Fallback");
            shows(box).hasValue("tel:" + phone);
            PageCheck.passes(page, "search");

            follow(page, "chain by sms");
            shows(page.locator(".verdict")).containsText("It did not arrive.");
            shows(page.locator(".verdict")).containsText("a fallback by email Sent");
            shows(page.locator(".timeline").first()).containsText("(error 3000");
            PageCheck.passes(page, "message-failed");
            page.goBack();
            page.reload();
            shows(box).hasValue("tel:" + phone);

            follow(page, "User u1");
            expect(page, "s•••@example.org", "Europe/Berlin", "Said no to letter.", "LV10000001", "chain by email");
            expect(page, "cart.reminder It waits at step 1.");
            page.getByText("Not sent: ").last().click();
            shows(page.locator(".channels details[open]")).containsText("letter");
            assertThat(page.content()).doesNotContain(phone.substring(3), EMAIL, "Samantha", TestHub.CODE);
            PageCheck.passes(page, "person");

            follow(page, "plain by sms");
            shows(page.locator(".verdict")).containsText("paused by admin. The pause covered all transactional");
            PageCheck.passes(page, "message-expired");
            follow(page, "this request");
            expect(page, "Notification id");
            PageCheck.passes(page, "request");

            search(page, "u2");
            follow(page, "User u2");
            expect(page, "No message is on record.", "They have said neither yes nor no.");
            PageCheck.passes(page, "person-empty");
            assertThat(urls).noneMatch(url -> url.contains(phone.substring(3)));
        });
    }

    @Test
    void supportSeesAWorkflowsStepsAndWhyEachRanOrWaits() {
        String like =
                "{'notification_type': 'listing.liked', 'template_params': {'listing': 'Bike', 'who': 'Kim'}, 'recipients': [{'email': '"
                        + EMAIL + "'}]}";
        Sent leading = shop.send(like).await("PROVIDER_ACCEPTED");
        Sent joined = shop.send(like);

        as("admin", page -> {
            open(page, "/catalog/listing.liked");
            expect(
                    page,
                    "1. Collect events with the same listing for 10 min",
                    "2. Send by email.",
                    "Step 2, by email",
                    "[who] liked [listing]");
            open(page, "/deliveries/" + leading.delivery().path("delivery_id").asString());
            expect(page, "The event opened a window, and went on alone.");
            open(page, "/notifications/" + joined.id());
            expect(page, "It waits at step 1.", "The event is in an open window.");

            hub.advance(Duration.ofMinutes(10));
            page.reload();
            follow(page, "See the digest");
            expect(page, "This is the digest of 1 event.", "It made its messages.");
        });
    }

    @Test
    void hostileTextStaysTextAndAMailRunsNothing() {
        String inJson = Json.text(HOSTILE);
        Sent sent = new Sent(
                shop,
                shop.postExactly("/v1/notifications", """
                {"notification_type": "plain", "request_id": %1$s, "template_params": {"code": "1"}, "recipients": [%1$s]}
                """.formatted(inJson)).at("/notification_id"));
        sent.await("SUPPRESSED no_address");
        assertThat(shop.postExactly("/v1/shipments", """
                {"shipments": [{"tracking_number": "LV10000001", "order_id": %s}]}
                """.formatted(inJson)).status())
                .isEqualTo(202);

        as("admin", page -> {
            for (String link : List.of("plain by sms", "LV10000001", "plain")) {
                search(page, HOSTILE);
                shows(page.locator("img")).hasCount(0);
                follow(page, link);
                shows(page.locator(".facts")).containsText(HOSTILE);
                shows(page.locator("img")).hasCount(0);
            }

            open(page, "/catalog/letter");
            expect(page, "News & <offers>");
            open(page, "/catalog/order.update");
            shows(page.locator("iframe")).hasAttribute("sandbox", "");
            shows(page.frameLocator("iframe").locator("body")).containsText("[order_id]");
        });
    }
}
