package dev.barid.console;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.testing.Chromium;
import dev.barid.testing.PageCheck;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

class ReportsBrowserTest extends ConsoleBrowser {
    private LocalDate daysAgo(int days) {
        return LocalDate.ofInstant(hub.clock.instant(), Chromium.ZONE).minusDays(days);
    }

    @Test
    void aMarketerNarrowsTheirReportToAWeekAndDownloadsIt() {
        as("marketer", page -> {
            follow(page, "Reports");
            expect(page, "There are no messages for these days");
            PageCheck.passes(page, "reports-empty");

            PastTraffic.addMonth(hub);
            page.reload();
            shows(page.locator("#groups tbody th")).hasText(new String[] {"plain", "letter"});
            expect(page, "Times are in Asia/Tokyo", "Not confirmed");

            page.getByLabel("First day").fill(daysAgo(1).toString());
            page.getByLabel("Last day").fill(daysAgo(2).toString());
            page.locator("[name=channel]").selectOption("sms");
            page.getByLabel("Split by").selectOption("provider");
            button(page, "Show").click();
            expect(page, "First day must not be after the last day");
            page.getByLabel("First day").fill(daysAgo(8).toString());
            button(page, "Show").click();
            shows(page.locator("#groups tbody th")).hasText(new String[] {"twilio"});

            Download file = page.waitForDownload(() -> follow(page, "Download by day"));
            List<String> days = Uncheck.get(() -> Files.readAllLines(file.path())).stream()
                    .skip(1)
                    .toList();
            assertThat(file.suggestedFilename())
                    .isEqualTo("messages-by-day-%s-to-%s.csv".formatted(daysAgo(8), daysAgo(2)));
            assertThat(days).hasSize(7).first().asString().startsWith(daysAgo(8) + " 00:00,");
            long messages = days.stream()
                    .mapToLong(day -> Long.parseLong(day.split(",", -1)[1]))
                    .sum();
            shows(page.locator("#groups tbody td").first()).hasText(Formats.of(messages));
        });
    }

    @Test
    void anOperatorReadsAMonthsChartsAndFollowsAColumnIntoTheFeed() {
        as("support", page -> {
            expect(page, "none sent in this time");
            PageCheck.passes(page, "charts-empty");

            PastTraffic.addTenMinutes(hub);
            page.reload();
            shows(page.locator("#throughput .marks span")).hasText(new String[] {"60/s", "40/s", "20/s", "0"});
            PageCheck.passes(page, "charts-live");

            PastTraffic.addMonth(hub);
            shop.sendCode("plain", PHONE).await("DELIVERED");
            hub.bean(ClusterMetrics.class).save();
            follow(page, "30 days");
            expect(page, "in the busiest day");
            shows(page.locator("#outcomes .ticks text")).hasCount(5);
            page.locator("#latency summary").click();
            shows(page.locator("#latency .values")).containsText("99% of them within 4.4 s");
            PageCheck.passes(page, "charts-month");

            follow(page, "Reports");
            shows(page.locator("#groups tbody th")).hasText(new String[] {"plain", "news", "letter"});
            PageCheck.passes(page, "reports-month");

            Locator today = page.locator("#trend .plot").first().locator("a").last();
            today.hover();
            assertThat(requireNonNull(today.evaluate("column => getComputedStyle(column, '::after').content"))
                            .toString())
                    .contains(daysAgo(0).getDayOfMonth() + " ", " delivered");
            today.click();
            page.waitForURL("**/console/messages?since="
                    + daysAgo(0).atStartOfDay(Chromium.ZONE).toInstant() + "&until=*");
        });
    }
}
