package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.HtmlUtils;

class CampaignFormTest extends HubTest {
    private static final String OFFER = "/console/campaigns/new/shop/offer";
    private static final String LIST = "phone,first name\n07400100001,Sam\n";

    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    private String timeIn(Duration span) {
        return "&time="
                + LocalDateTime.ofInstant(hub.clock.instant().plus(span), ZoneId.of("Europe/London"))
                        .truncatedTo(ChronoUnit.MINUTES);
    }

    @Test
    void aTimeThatHasPassedIsRefusedForANewCampaignAndForAnApproval() {
        String audience = "&campaign_name=Spring&audience=" + shop.audienceOf(LIST);
        var held = new Sent(
                shop,
                shop.postExactly("/v1/imports/notifications?notification_type=offer", LIST)
                        .at("/notification_id"));

        for (String path :
                List.of(OFFER + "/dry-run", OFFER + "/send", "/console/campaigns/" + held.id() + "/approve")) {
            assertThat(admin.post(path, "when=at" + timeIn(Duration.ofHours(-2)) + audience)
                            .body())
                    .contains("has passed in Europe/London");
            assertThat(admin.post(path, "when=local&if_past=send_now" + timeIn(Duration.ofDays(-1)) + audience)
                            .body())
                    .contains("has passed in every zone");
        }
        assertThat(held.state()).isEqualTo("HELD");

        admin.submit(OFFER + "/send", "when=at" + timeIn(Duration.ofHours(2)) + audience);
        hub.settle();
        assertThat(hub.count("notification")).isEqualTo(2);
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aCampaignIsSentOnlyWithTheTemplatesThatItsDryRunShowed() {
        String form = "when=now&campaign_name=Spring&audience=" + shop.audienceOf(LIST);
        String send = HtmlUtils.htmlUnescape(StringUtils.substringBetween(
                admin.post(OFFER + "/dry-run", form).body(), "formaction=\"", "\""));

        assertThat(admin.post(OFFER + "/send?templates=earlier", form).body())
                .contains("have changed since the preview");
        assertThat(hub.count("notification")).isZero();
        assertThat(send).contains("templates=");
        admin.submit(send, form);
        eventually(() -> assertThat(twilio.calls()).hasSize(1));
    }

    @Test
    void aSpreadIsTakenAsPeopleWriteItAndEachFaultNamesItsField() {
        String form = "campaign_name=Spring&audience=" + shop.audienceOf(LIST);
        Map.of("15 min", 900, "1 h 30 min", 5_400, "2 Hours", 7_200, "45s", 45).forEach((spread, seconds) -> {
            String page = admin.submit(
                    OFFER + "/send", form + "&form=" + UUID.randomUUID() + "&spread=" + spread.replace(' ', '+'));
            assertThat(new Sent(shop, StringUtils.substringAfterLast(page, "/"))
                            .status()
                            .at("/campaign/spread_seconds")
                            .asInt())
                    .isEqualTo(seconds);
        });

        Map.of(
                        form + "&spread=15",
                        "spread",
                        form + "&spread=3+months",
                        "spread",
                        form + "&spread=8+days",
                        "spread",
                        form + "&when=at" + timeIn(Duration.ofDays(400)),
                        "time",
                        "campaign_name=Spring&audience=" + shop.audienceOf("phone\n07400100001\n"),
                        "param.firstName",
                        "campaign_name=Spring",
                        "audience",
                        "audience=" + shop.audienceOf(LIST),
                        "campaign_name")
                .forEach((faulty, field) -> assertThat(
                                admin.post(OFFER + "/dry-run", faulty).body())
                        .contains("data-field=\"" + field + "\""));
    }

    @Test
    void aPreviewThatWouldSendNothingOffersNoButton() {
        text("SM1", "+15005550007", "STOP");

        assertThat(admin.post(
                                OFFER + "/dry-run",
                                "campaign_name=Spring&audience="
                                        + shop.audienceOf("phone,first name\n" + PHONE + ",Sam\n"))
                        .body())
                .contains("Nobody would get a message", "opted out")
                .doesNotContain("formaction");
    }

    @Test
    void aTestHeedsConsentAndCannotBeUsedToReadASecretColumn() {
        text("SM1", "+15005550007", "STOP");
        String form = "audience=" + shop.audienceOf("phone,first name,voucher\n07400100001,Sam,SECRET9\n");

        assertThat(admin.post(OFFER + "/test", form + "&test_to=07400123456").body())
                .contains("gets no test", "opted out");
        assertThat(admin.post(OFFER + "/test", form + "&test_to=a@b").body()).contains("data-field=\"test_to\"");
        assertThat(ConsoleSession.as(hub, "support")
                        .post(OFFER + "/test", form + "&test_to=07400100009")
                        .statusCode())
                .isEqualTo(403);
        assertThat(hub.count("notification")).isZero();

        assertThat(admin.post(OFFER + "/test", form + "&test_to=07400100009").body())
                .contains("on its way");
        eventually(() -> assertThat(twilio.calls())
                .extracting(call -> call.to() + " " + call.text())
                .containsExactly("+447400100009 Hi Sam, use ******"));
        assertThat(admin.text("/console/actions")).contains("admin send test").doesNotContain("7400100009");
        assertThat(admin.text("/console/campaigns")).contains("There is no campaign yet");
    }
}
