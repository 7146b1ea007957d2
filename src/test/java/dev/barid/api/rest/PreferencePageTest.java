package dev.barid.api.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Sent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreferencePageTest extends HubTest {
    private static final String TO = "{'user_id': 'u1', 'email': '" + EMAIL + "'}";

    private final Api anyone = new Api(hub.url(), "");

    private String linkIn(String type) {
        shop.sendCode(type, TO).await("PROVIDER_ACCEPTED");
        return lastLink();
    }

    private String lastLink() {
        String header = smtp.calls().get(smtp.calls().size() - 1).fields().get("List-Unsubscribe");
        assertThat(header).startsWith("<" + hub.url() + "/u/").endsWith(">");
        return header.substring(1 + hub.url().toString().length(), header.length() - 1);
    }

    @Test
    void everyMailThatCanBeOptedOutOfHasTheOneClickHeadersAndNoOtherHas() {
        String link = linkIn("letter");
        shop.sendCode("auth.otp", TO).await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");

        assertThat(smtp.calls().get(0).fields()).containsEntry("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
        assertThat(smtp.calls().get(0).text().strip()).isEqualTo("Leave at " + hub.url() + link);
        assertThat(link).doesNotContain("sam@", "~u1~");
        assertThat(smtp.calls().get(1).fields()).doesNotContainKeys("List-Unsubscribe", "List-Unsubscribe-Post");
    }

    @Test
    void thePageSpeaksTheLinksLanguageOrElseTheBrowsers() {
        String link = linkIn("letter");

        assertThat(anyone.unchecked("GET", link + "?locale=%3C", "", "Accept-Language", "fi, de-AT;q=0.8, en;q=0.5")
                        .text())
                .contains("lang=\"de\" dir=\"ltr\"", "Wählen Sie, welche E-Mails");
        assertThat(anyone.unchecked("GET", link + "?locale=ar", "", "Accept-Language", "de")
                        .text())
                .contains("lang=\"ar\" dir=\"rtl\"");
        assertThat(anyone.unchecked("POST", link + "?all=true&locale=ar", "")
                        .headers()
                        .firstValue("Location")
                        .orElseThrow())
                .endsWith("?saved=true&locale=ar");
    }

    @Test
    void thePageNamesItsAddressMaskedUntilThePersonIsErased() {
        String link = linkIn("letter");

        assertThat(anyone.unchecked("GET", link, "").text())
                .containsPattern("For .s•••@example.org")
                .doesNotContain(EMAIL);

        shop.given("DELETE", "/v1/users/u1", "");
        hub.settle();

        assertThat(anyone.unchecked("GET", link, "").text())
                .contains("Stop all marketing")
                .doesNotContain("example.org");
    }

    @Test
    void aScannerThatFollowsTheLinkChangesNothing() {
        String link = linkIn("letter");

        assertThat(anyone.unchecked("GET", link, "").status()).isEqualTo(200);
        assertThat(anyone.unchecked("GET", link + "?all=true", "").status()).isEqualTo(200);

        assertThat(hub.count("consent")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/x-www-form-urlencoded | List-Unsubscribe=One-Click
            multipart/form-data; boundary=b   | --b~Content-Disposition: form-data; name="List-Unsubscribe"~~One-Click~--b--~
            """)
    void oneClickEndsThatTypeForTheAddressAndTheUser(String contentType, String body) {
        String link = linkIn("letter");

        for (int click = 0; click < 2; click++) {
            assertThat(anyone.unchecked("POST", link, body.replace("~", "\r\n"), "Content-Type", contentType)
                            .status())
                    .isEqualTo(200);
        }
        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': []}");

        assertThat(hub.count("consent")).isEqualTo(2);
        shop.sendCode("letter", "{'email': 'SAM@example.org'}").await("SUPPRESSED opted_out");
        shop.sendCode("letter", "{'user_id': 'u1', 'email': 'new@example.org'}").await("SUPPRESSED opted_out");
        shop.sendCode("chain", TO).await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");
    }

    @Test
    void aLinkThatWasChangedOrCutShortIsUnknown() {
        String link = linkIn("letter");

        for (String other : List.of(link.replace("shop~", "other~"), link.substring(0, link.length() - 1), "/u/x")) {
            assertThat(anyone.unchecked("POST", other, "").status()).isEqualTo(404);
        }
        assertThat(anyone.unchecked("POST", link + "?type=auth.otp", "").status())
                .isEqualTo(404);
        assertThat(hub.count("consent")).isZero();
    }

    @Test
    @Tag("browser")
    void oneTapStopsMarketingAndStoppingServiceMessagesIsASeparateChoice() {
        String link = linkIn("letter");

        Chromium.withPage(page -> {
            page.navigate(hub.url() + link);
            assertThat(page.innerText("main"))
                    .contains("Acme", "News & <offers>\nSubscribed", "Event reminders", "also stops service messages")
                    .doesNotContain("chain", "auth.otp");
            assertThat(page.locator("section").allInnerTexts())
                    .satisfiesExactly(
                            marketing -> assertThat(marketing)
                                    .contains("News & <offers>")
                                    .doesNotContain("Payment results"),
                            service -> assertThat(service)
                                    .contains("Payment results")
                                    .doesNotContain("News & <offers>"));
            PageCheck.passes(page, "preferences");

            page.click("text=Stop all marketing");
            assertThat(page.innerText("[role=status]")).isEqualTo("Your choice is saved.");
            assertThat(page.innerText("main"))
                    .contains("News & <offers>\nNot subscribed", "Payment results\nSubscribed");
            shop.sendCode("letter", TO).await("SUPPRESSED opted_out");
            sendPaymentResult().await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");

            page.click("text=Stop everything");
            page.waitForSelector("text=Allow again");
            assertThat(page.locator("button:text-is('Unsubscribe')").count()).isZero();
            sendPaymentResult().await("SUPPRESSED no_address", "SUPPRESSED opted_out");

            page.click("text=Allow again");
            page.waitForSelector("text=Stop everything");
            sendPaymentResult().await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");
            shop.sendCode("letter", TO).await("SUPPRESSED opted_out");

            page.click("text=Allow marketing");
            page.waitForSelector("text=Stop all marketing");
            shop.sendCode("letter", TO).await("PROVIDER_ACCEPTED");

            page.navigate(hub.url() + link + "?locale=ar&saved=true");
            PageCheck.passes(page, "preferences-arabic");
            page.navigate(hub.url() + "/u/x");
            PageCheck.passes(page, "preferences-unknown");
        });
    }

    private Sent sendPaymentResult() {
        return shop.send(
                "{'notification_type': 'payment.result', 'template_params': {'amount': '5', 'order_id': 'A'}, 'recipients': ["
                        + TO + "]}");
    }

    @Test
    @Tag("browser")
    void afterAnOptInToOneTypeThePageAndTheApiNameItAsTheException() {
        String link = linkIn("letter");

        Chromium.withPage(page -> {
            page.navigate(hub.url() + link);
            page.click("text=Stop everything");
            page.waitForSelector("text=Allow again");
            page.click("form:has-text('<offers>') button:text-is('Subscribe')");

            assertThat(page.innerText("form:has-text('Allow again'):has-text('Stop everything')"))
                    .contains("Stopped, except: News & <offers>.");
        });

        shop.sendCode("letter", TO).await("PROVIDER_ACCEPTED");
        sendPaymentResult().await("SUPPRESSED no_address", "SUPPRESSED opted_out");
        assertThat(shop.get("/v1/users/u1/preferences")
                        .json()
                        .at("/other_opt_outs/0/except")
                        .toString())
                .isEqualTo("[{\"channel\":\"email\",\"notification_type\":\"letter\"}]");
    }

    @Test
    @Tag("browser")
    void backAndReloadRepeatNoChoice() {
        String link = linkIn("letter");
        anyone.unchecked("POST", link, "");

        Chromium.withPage(page -> {
            page.navigate(hub.url() + link);
            page.click("form:has-text('<offers>') button:text-is('Subscribe')");
            page.click("form:has-text('<offers>') button:text-is('Unsubscribe')");
            page.waitForSelector("form:has-text('<offers>') button:text-is('Subscribe')");

            page.goBack();
            page.reload();

            assertThat(page.innerText("main")).contains("News & <offers>\nNot subscribed");
        });
        shop.sendCode("letter", TO).await("SUPPRESSED opted_out");
    }

    @Test
    void theFormThatAllowsAllTakesBackBothStops() {
        String link = linkIn("letter");
        anyone.unchecked("POST", link + "?all=true", "");
        anyone.unchecked("POST", link + "?everything=true", "");

        assertThat(anyone.unchecked("POST", link + "?all=true&subscribe=true", "")
                        .status())
                .isEqualTo(303);

        shop.sendCode("letter", TO).await("PROVIDER_ACCEPTED");
    }

    @Test
    void aGuestsPageShowsTheOptOutOfTheUserWhoHoldsTheAddress() {
        shop.sendCode("letter", "{'email': '" + EMAIL + "'}").await("PROVIDER_ACCEPTED");
        shop.given("PUT", "/v1/users/u1", withEmail(PHONE));
        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': [{'category': 'marketing'}]}");

        assertThat(anyone.unchecked("GET", lastLink(), "").text())
                .contains("News &amp; &lt;offers&gt;</bdi><small>Not subscribed")
                .doesNotContain("Stop all marketing", "Allow marketing");
    }

    @Test
    void aUserWithTwoMailboxesCanUnsubscribeInBoth() {
        String first = linkIn("letter");
        shop.sendCode("letter", "{'user_id': 'u1', 'email': 'work@example.org'}")
                .await("PROVIDER_ACCEPTED");

        assertThat(Stream.of(first, lastLink())
                        .map(link -> anyone.unchecked("POST", link, "").status()))
                .containsOnly(200);

        shop.sendCode("letter", "{'email': 'work@example.org'}").await("SUPPRESSED opted_out");
    }
}
