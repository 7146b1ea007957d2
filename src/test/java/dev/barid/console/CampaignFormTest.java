package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Sheets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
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
        String audience = "&audience=" + shop.audienceOf(LIST);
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
        String form = "when=now&audience=" + shop.audienceOf(LIST);
        String send = HtmlUtils.htmlUnescape(StringUtils.substringBetween(
                admin.post(OFFER + "/dry-run", form).body(), "formaction=\"", "\""));

        assertThat(admin.post(OFFER + "/send?templates=earlier", form).body())
                .contains("have changed since the dry run");
        assertThat(hub.count("notification")).isZero();
        assertThat(send).contains("templates=");
        admin.submit(send, form);
        eventually(() -> assertThat(twilio.calls()).hasSize(1));
    }

    @Test
    @Tag("browser")
    void anUploadAsksWhatToDoWithHiddenRows() {
        Chromium.withPage(page -> {
            page.setDefaultTimeout(60_000);
            page.navigate(hub.managementUrl() + "/console");
            page.getByLabel("User").fill("admin");
            page.getByLabel("Password").fill("admin-password");
            page.getByLabel("Password").press("Enter");
            page.locator(".top form").waitFor();
            page.navigate(hub.managementUrl() + OFFER);

            page.locator("[type=file]")
                    .setInputFiles(new FilePayload("list.xlsx", "application/octet-stream", Sheets.withHiddenRows()));
            assertThat(page.locator("#upload .notice").textContent()).contains("2 rows hidden");
            page.getByText("Take only the visible rows").click();

            assertThat(page.locator("#upload .counts").textContent()).contains("Rows taken 1", "Hidden in the sheet 2");
        });
    }
}
