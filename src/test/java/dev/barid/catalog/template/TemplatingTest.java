package dev.barid.catalog.template;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both types are in a subfolder of the test home's types. */
class TemplatingTest extends HubTest {
    private static final String WHO = "'template_params': {'who': 'una+shop@example.org'}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            de      | de; de-AT; DE_ch; deu; gsw; German; german; Deutsch; Allemand; German (Formal)
            zh-Hant | zh-TW; zh-HK; zh-Hant-CN; Chinese (Traditional); Traditional Chinese; Chinese (Taiwan); 繁體中文
            zh      | zh; zh-CN; zh-SG; Chinese; 简体中文
            nb      | no; no-NO; nn; Norwegian; Norsk; Norwegian Bokmål
            pt-BR   | pt; pt-PT; Portuguese (Brazil); Português (Brasil); portugues; Brazilian Portuguese
            en-GB   | en-GB; en-AU; English (UK); English (AU); English - United Kingdom
            he      | iw; Hebrew
            ru      | ru-RU; Русский
            default | en; en-US; English; ca; gl; da; sv; uk; be; lb; Thai; Unknown
            """)
    void aLocaleOrALanguagesNameGetsTheClosestTemplateInThatLanguage(String body, String locales) {
        assertThat(locales.split("; "))
                .allSatisfy(locale -> assertThat(shop.post(
                                        "/v1/previews",
                                        "{'notification_type': 'worldwide', 'locale': '" + locale + "'}")
                                .at("/channels/sms/body"))
                        .isEqualTo(body));
    }

    @Test
    void aLanguagesNameIsKeptAsItsTagAndChoosesWhatIsSent() {
        shop.given("PUT", "/v1/users/u1", "{'locale': 'Portuguese (Brazil)'}");
        String audience = shop.audienceOf("Phone,Language\n" + PHONE + ",German\n");

        shop.send("{'notification_type': 'worldwide', 'audience_id': '" + audience + "'}")
                .awaitAll("DELIVERED", 1);

        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("de");
        assertThat(shop.get("/v1/users/u1").at("/locale")).isEqualTo("pt-BR");
    }

    @Test
    void aValueInsideALinkIsEncodedInEveryChannel() {
        String encoded = "una%2Bshop%40example.org";

        Api.Answer preview = shop.post("/v1/previews", "{'notification_type': 'linked', " + WHO + "}");

        assertThat(preview.at("/channels/sms/body")).isEqualTo("una+shop@example.org: shop.example/c/" + encoded);
        assertThat(preview.at("/channels/email/subject")).isEqualTo("For una+shop@example.org");
        assertThat(preview.at("/channels/email/text"))
                .isEqualTo("https://shop.example/c?e=" + encoded + " or https://shop.example/a%20b/%41?x=1");
        assertThat(preview.at("/channels/email/html"))
                .isEqualTo("<a href=\"https://shop.example/c?a=1&amp;e=" + encoded + "\">una+shop@example.org</a>");
        assertThat(preview.at("/channels/inbox/url")).isEqualTo("/people/" + encoded);
        assertThat(preview.text()).contains("shop://people?e=" + encoded);
    }

    @Test
    void aLinkIsSentAsPreviewedAndAValueThatWouldChangeItsHostIsRefused() {
        String request = "{'notification_type': 'linked', 'recipients': [{'email': '" + EMAIL + "'}], %s}";

        shop.send(request.formatted(WHO));
        Api.Answer refused = shop.post(
                "/v1/notifications", request.formatted("'template_params': {'who': 'a', 'path': '.other.example/'}"));

        eventually(() -> assertThat(smtp.calls())
                .singleElement()
                .matches(mail -> mail.text().startsWith("https://shop.example/c?e=una%2Bshop%40example.org or")));
        assertThat(refused.status()).isEqualTo(422);
        assertThat(refused.text()).contains("change the host of a link");
    }
}
