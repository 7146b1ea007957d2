package dev.barid.channel.inbox;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.barid.infra.Json;
import dev.barid.testing.Api;
import dev.barid.testing.Chromium;
import dev.barid.testing.PageCheck;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** A shop's own site with the web component, and a hub that lists that site and can be stopped. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("own-hub")
class InboxSiteTest {
    private final AtomicInteger tokensMinted = new AtomicInteger();
    private HttpServer site;
    private String siteUrl;
    private TestHub hub;
    private InboxFixture notes;

    @BeforeAll
    void start() throws IOException {
        PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        siteUrl = "http://127.0.0.1:" + site.getAddress().getPort();
        hub = new TestHub()
                .set("SHOP_SITE", siteUrl)
                .set("SPRING_LIFECYCLE_TIMEOUTPERSHUTDOWNPHASE", "5m")
                .set("SERVER_TOMCAT_CONNECTIONTIMEOUT", "5m");
        new TestHome(hub.home).with("catalog/types/liked.yaml", """
                {class: normal, category: social, title: {en: '<b>Likes</b>', ar: الإعجابات}, channels: [sms, inbox],
                 templates: {1: {sms: {body: Hi}, inbox: {body: Hi}}}}
                """);
        hub.start();
        notes = new InboxFixture(hub);
        site.createContext("/", exchange -> answer(exchange, "text/html", """
                <!doctype html><html lang="en"><title>Shop</title>
                <meta http-equiv="Content-Security-Policy" content="default-src 'self' %1$s">
                <script src="%1$s/inbox/barid-inbox.js"></script>
                <barid-inbox token-url="/token"></barid-inbox>
                """.formatted(hub.url())));
        site.createContext(
                "/settings",
                exchange -> answer(exchange, "text/html", """
                <!doctype html><html lang="%2$s"><title>Shop</title>
                <meta http-equiv="Content-Security-Policy" content="default-src 'self' %1$s">
                <script src="%1$s/inbox/barid-inbox.js"></script>
                <barid-inbox token="%3$s"></barid-inbox><barid-preferences token="%3$s"></barid-preferences>
                """.formatted(
                                hub.url(), exchange.getRequestURI().getQuery(), notes.tokenFor("noor"))));
        site.createContext("/token", exchange -> {
            tokensMinted.incrementAndGet();
            answer(exchange, "application/json", Json.text(Map.of("token", notes.tokenFor("sam"))));
        });
        site.start();
    }

    private static void answer(HttpExchange exchange, String type, String body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    @AfterAll
    void stop() {
        site.stop(0);
        hub.close();
    }

    private static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private static void setHidden(Page page, boolean hidden) {
        page.evaluate("""
                value => {
                  Object.defineProperty(document, 'hidden', {value, configurable: true});
                  document.dispatchEvent(new Event('visibilitychange'));
                }
                """, hidden);
    }

    @Test
    void aToggleOnAnotherSiteIsSavedAndSpringsBackOnceItsTokenIsRevoked() {
        Chromium.withPage(page -> {
            page.navigate(siteUrl + "/settings?en");
            assertThat(page.getByRole(AriaRole.HEADING).getByText("Social")).isVisible();
            Locator sms = page.getByLabel("<b>Likes</b>").getByLabel("SMS");

            sms.click();

            assertThat(page.getByText("Your choice is saved.")).isVisible();
            assertThat(hub.as("shop").get("/v1/users/noor/preferences").at("/opt_outs/0/notification_type"))
                    .isEqualTo("liked");

            hub.as("shop").given("DELETE", "/v1/users/noor/inbox/tokens", "");
            sms.click();

            assertThat(page.locator("barid-preferences").getByText("Your session has ended"))
                    .isVisible();
            assertThat(sms).not().isChecked();
        });
    }

    @Test
    void theComponentsSpeakThePagesLanguageFromRightToLeft() {
        Chromium.withPage(page -> {
            page.navigate(siteUrl + "/settings?ar-EG");

            assertThat(page.getByLabel("الإعجابات")).hasCSS("direction", "rtl");
            button(page, "الإشعارات").click();
            assertThat(page.getByText("لا جديد لديك.")).isVisible();
        });
    }

    @Test
    void theBellOnAnotherSiteFollowsTheInboxThroughANewToken() {
        Sent order = notes.send("sam", Map.of("title", "Shipped", "text", "On its way", "link", "/orders/1"));
        Chromium.withPage(page -> {
            var requested = new ArrayList<String>();
            page.onRequest(request -> requested.add(request.url()));
            page.onPageError(error -> requested.add("error " + error));
            page.navigate(siteUrl);
            button(page, "Notifications, 1 unread").press("Enter");
            assertThat(page.getByRole(AriaRole.DIALOG)).isFocused();

            Sent markup =
                    notes.send("sam", Map.of("text", "<img src=x> & <b>bold</b>", "link", "java\tscript:void(0)"));
            assertThat(page.locator("li .body")).hasText(new String[] {"<img src=x> & <b>bold</b>", "On its way"});
            assertThat(page.locator("li img, li b")).hasCount(0);
            assertThat(page.getByRole(AriaRole.LINK)).hasAttribute("href", siteUrl + "/orders/1");

            hub.clock.advance(Duration.ofMinutes(15));
            notes.send("sam", "After the token's end");
            assertThat(button(page, "Notifications, 3 unread")).isVisible();
            eventually(() -> assertThat(tokensMinted).hasValue(2));

            button(page, "Mark as read").nth(1).press("Enter");
            markup.await("READ");
            assertThat(page.locator("li.unread")).hasCount(2);
            assertThat(button(page, "Mark as unread")).isFocused();
            page.keyboard().press("Tab");
            assertThat(button(page, "Archive").nth(1)).isFocused();
            page.keyboard().press("Enter");
            assertThat(page.locator("li")).hasCount(2);
            button(page, "Archived").click();
            assertThat(page.locator("li .body")).hasText(new String[] {"<img src=x> & <b>bold</b>"});
            button(page, "Inbox").click();
            page.keyboard().press("Escape");
            assertThat(button(page, "Notifications, 2 unread")).isFocused();
            assertThat(page.getByRole(AriaRole.DIALOG)).isHidden();

            page.keyboard().press("Enter");
            page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("Shipped"))
                    .click();
            assertThat(page).hasURL(siteUrl + "/orders/1");
            order.await("READ");
            assertThat(requested)
                    .allMatch(url -> url.startsWith(siteUrl) || url.startsWith(hub.url() + "/"))
                    .noneMatch(url -> url.contains("inbox.ey"));
        });
    }

    @Test
    void theHubsOwnPageSurvivesAReloadAndUndoesReadingAndArchiving() {
        Sent first = notes.send("eli", Map.of("title", "Shipped", "text", "On its way", "link", "/orders/1"));
        notes.send("eli", "Second");
        Chromium.withPage(page -> {
            Locator bodies = page.locator("li .body");
            page.navigate(hub.url() + "/inbox/index.html#inbox_token=" + notes.tokenFor("eli"));
            assertThat(bodies).hasCount(2);
            page.reload();
            assertThat(bodies).hasCount(2);
            page.evaluate("window.arrivals = 0; addEventListener('barid-message', () => arrivals++)");

            button(page, "Unread").click();
            assertThat(button(page, "Unread")).hasAttribute("aria-pressed", "true");
            button(page, "Mark as read").last().click();
            assertThat(bodies).hasText(new String[] {"Second"});
            button(page, "Inbox").click();
            assertThat(bodies).hasCount(2);
            PageCheck.passes(page, "inbox");
            button(page, "Mark as unread").click();
            assertThat(button(page, "Notifications, 2 unread")).isVisible();
            first.await("READ");

            button(page, "Archive").first().click();
            assertThat(bodies).hasText(new String[] {"On its way"});
            button(page, "Archived").click();
            button(page, "Move back to the inbox").click();
            assertThat(page.getByText("Nothing is archived.")).isVisible();
            PageCheck.passes(page, "inbox-empty");
            button(page, "Unread").click();
            assertThat(bodies).hasText(new String[] {"Second", "On its way"});

            notes.send("eli", "Third");
            assertThat(bodies).hasCount(3);
            assertThat(page.evaluate("arrivals")).isEqualTo(1);
        });
    }

    @Test
    void aBrowserThatHasTheScriptIsNotSentItAgain() {
        var anyone = new Api(hub.url(), "");
        String etag = anyone.unchecked("GET", "/inbox/barid-inbox.js", "")
                .headers()
                .firstValue("ETag")
                .orElseThrow();

        assertThat(anyone.unchecked("GET", "/inbox/barid-inbox.js", "", "If-None-Match", etag)
                        .status())
                .isEqualTo(304);
    }

    @Test
    void aTokenCanComeInTheFragmentOrAnAttributeOrFromAHook() {
        notes.writeMany("kim", 21, "Older");
        notes.send("ava", "For Ava");
        Chromium.withPage(page -> {
            page.navigate(hub.url() + "/inbox/index.html#inbox_token=" + notes.tokenFor("kim"));
            assertThat(page.locator("li")).hasCount(20);
            assertThat(page).hasURL(hub.url() + "/inbox/index.html");
            button(page, "Show older").click();
            assertThat(page.locator("li")).hasCount(21);
            button(page, "Mark all read").click();
            assertThat(page.locator("li.unread")).hasCount(0);

            Locator inbox = page.locator("barid-inbox");
            inbox.evaluate("(inbox, token) => inbox.setAttribute('token', token)", notes.tokenFor("ava"));
            assertThat(page.locator("li .body")).hasText(new String[] {"For Ava"});
            hub.clock.advance(Duration.ofMinutes(15));
            assertThat(page.getByRole(AriaRole.STATUS)).containsText("Your session has ended");

            inbox.evaluate("(inbox, token) => { inbox.getToken = async () => token; }", notes.tokenFor("lee"));
            assertThat(page.getByText("You are all caught up.")).isVisible();

            page.waitForRequest(request -> request.url().endsWith("/stream"), () -> {
                setHidden(page, true);
                notes.send("lee", "While away");
                setHidden(page, false);
            });
            assertThat(page.locator("li .body")).hasText(new String[] {"While away"});
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void noStreamKeepsTheHubFromStoppingThoughItsClientDoesNotRead() throws IOException {
        notes.overfill("joe");
        try (var stalled = new InboxStreamClient(notes.browserOf("joe"), "joe", "0");
                var listener = new InboxStreamClient(notes.browserOf("max"), "max", "0")) {
            assertThat(stalled.status()).isEqualTo(200);
            notes.sendOneATick("max", listener);

            var stopped = CompletableFuture.runAsync(hub::stop, task -> new Thread(task).start());

            listener.awaitEnd();
            eventually(() -> assertThat(stopped).isCompleted());
        }
    }
}
