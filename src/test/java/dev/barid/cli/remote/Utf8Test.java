package dev.barid.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.barid.api.auth.Operator;
import dev.barid.api.auth.Operators;
import dev.barid.infra.Secret;
import dev.barid.testing.Api;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import dev.barid.testing.Shipped;
import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Letters beyond ASCII, in each way that an operator or a caller types them. */
class Utf8Test extends HubTest {
    private static final String USER = "jürgen";
    private static final String PASSWORD = "Grüße-£-2026";
    private static final String ORDER = "Bestellung-Ü€注";

    private final Operators operators = hub.bean(Operators.class);
    private final List<Operator> configured = operators.all();

    @BeforeEach
    void addOperator() {
        var operator = new Operator(USER, new Secret(PASSWORD), Operator.Role.ADMIN, Set.of());
        operators.replaceWith(new Operators(
                Stream.concat(configured.stream(), Stream.of(operator)).toList()));
    }

    @AfterEach
    void removeOperator() {
        operators.replaceWith(new Operators(configured));
    }

    @Test
    @Tag("browser")
    void aBrowserLogsInAndSearches() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        Shipped.send(shop, "LV10000001", ", 'order_id': '" + ORDER + "'");
        var patiently = new LocatorAssertions.ContainsTextOptions().setTimeout(60_000);

        Chromium.withPage(page -> {
            page.setDefaultTimeout(60_000);
            page.navigate(hub.managementUrl() + "/console/search");
            page.getByLabel("User").fill(USER);
            page.getByLabel("Password").fill(PASSWORD);
            page.getByLabel("Password").press("Enter");
            Map.of("07400\u00a0123456", "plain by sms", "\u00a0" + ORDER + "\u200b\u00a0", "LV10000001")
                    .forEach((typed, found) -> {
                        page.getByLabel("What to find").fill(typed);
                        page.getByLabel("What to find").press("Enter");
                        PlaywrightAssertions.assertThat(page.locator("main")).containsText(found, patiently);
                    });
            PlaywrightAssertions.assertThat(page.locator(".top form")).containsText(USER, patiently);
        });
    }

    @Test
    void httpBasicTakesThePasswordHoweverItsLettersAreComposed() {
        assertThat(List.of(PASSWORD, Normalizer.normalize(PASSWORD, Normalizer.Form.NFD), "Grusse-£-2026"))
                .extracting(password -> Api.operator(hub.managementUrl(), USER, password)
                        .get("/admin/v1/lanes")
                        .status())
                .containsExactly(200, 200, 401);
    }

    @Test
    void theCommandLineLogsInOrSaysThatItsLocaleSpoiltThePassword() {
        assertThat(lanes(PASSWORD).code()).isZero();
        assertThat(lanes("Gr\uFFFD\uFFFDe").err()).contains("LC_ALL=C.UTF-8");
    }

    private RemoteCommandResult lanes(String password) {
        Map<String, String> variables = Map.of(
                "BARID_MANAGEMENT_URL",
                hub.managementUrl().toString(),
                "BARID_OPERATOR",
                USER,
                "BARID_PASSWORD",
                password);
        return RemoteCommandResult.of(new LanesCommand(), RemoteCommandResult.pipe(variables, ""));
    }

    @Test
    void aQueryAndAPathOnThePublicPortAreUtf8() {
        String escaped = URLEncoder.encode(ORDER, UTF_8);
        Shipped shipped = Shipped.send(shop, "LV10000001", ", 'order_id': '" + ORDER + "'");
        shop.given("PUT", "/v1/users/" + escaped, "{'phone': '" + PHONE + "'}");

        assertThat(shop.get("/v1/shipments?order_id=" + escaped).at("/data/0/shipment_id"))
                .isEqualTo(shipped.id());
        assertThat(shop.get("/v1/users/" + escaped).at("/user_id")).isEqualTo(ORDER);
    }
}
