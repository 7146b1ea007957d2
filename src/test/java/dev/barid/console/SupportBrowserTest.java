package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.time.Duration;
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
