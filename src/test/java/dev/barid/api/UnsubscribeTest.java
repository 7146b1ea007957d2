package dev.barid.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnsubscribeTest extends HubTest {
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
    void thePageUnsubscribesSubscribesAgainAndStopsEverything() {
        String link = linkIn("letter");

        Chromium.withPage(page -> {
            page.navigate(hub.url() + link);
            assertThat(page.locator("form span").allInnerTexts()).first().isEqualTo("News & <offers>\nSubscribed");
            assertThat(page.innerText("main"))
                    .contains("Acme", "Event reminders")
                    .doesNotContain("chain", "auth.otp");

            page.locator("form button").first().click();
            assertThat(page.innerText("[role=status]")).isEqualTo("Your choice is saved.");
            shop.sendCode("letter", TO).await("SUPPRESSED opted_out");

            page.click("button:text-is('Subscribe')");
            page.waitForURL("**subscribe=true");
            shop.sendCode("letter", TO).await("PROVIDER_ACCEPTED");

            page.click("text=Stop all");
            page.waitForSelector("text=Allow again");
            assertThat(page.locator("button:text-is('Unsubscribe')").count()).isZero();
            shop.sendCode("letter", TO).await("SUPPRESSED opted_out");

            page.click("text=Allow again");
            page.waitForSelector("text=Stop all");
            shop.sendCode("letter", TO).await("PROVIDER_ACCEPTED");
        });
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
