package dev.barid.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.api.auth.Operators;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.audit.AuditLog;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

class ConsoleAccessTest extends HubTest {
    private static final Set<String> OPEN =
            Set.of("GET /console/login", "GET /console/console.css", "GET /console/console.js");
    private static final String PAUSE = "/admin/v1/providers/twilio/pause";

    private record Call(String method, String path) {
        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    /** Read from the console's routes and from the contract, so that a new one cannot be forgotten. */
    private List<Call> operatorsCalls() throws IOException {
        String console = new ConsoleRoutes()
                .console(
                        List.copyOf(hub.bean(CamelContext.class).getRegistry().findByType(ConsolePage.class)),
                        hub.bean(Operators.class),
                        hub.bean(AuditLog.class),
                        hub.bean(ProblemMapper.class),
                        null)
                .toString();
        String contract = new ClassPathResource("static/openapi.yaml").getContentAsString(UTF_8);
        List<Call> calls = Stream.concat(
                        Pattern.compile("(GET|POST) && (/[^)]*)")
                                .matcher(console)
                                .results()
                                .map(route -> new Call(route.group(1), route.group(2))),
                        Stream.concat(
                                        Pattern.compile("(?m)^  (/admin/\\S+):")
                                                .matcher(contract)
                                                .results()
                                                .map(path -> path.group(1)),
                                        Stream.of(
                                                "/actuator",
                                                "/actuator/health",
                                                "/actuator/prometheus",
                                                "/hawtio/",
                                                "/hawtio/jolokia/",
                                                "/console/refused",
                                                "/console/nothing"))
                                .flatMap(path -> Stream.of(new Call("GET", path), new Call("POST", path))))
                .map(call -> new Call(call.method(), call.path().replaceAll("\\{\\w+}", Ids.MIN.toString())))
                .filter(call -> !OPEN.contains(call.toString()))
                .toList();
        assertThat(calls).map(Call::toString).contains("GET /console", "POST /console/search", "POST /admin/v1/pause");
        return calls;
    }

    @Test
    void withoutALoginEveryOperatorPathIsRefused() throws IOException {
        var script = new Api(hub.managementUrl(), "");
        var browser = new ConsoleSession(hub.managementUrl());

        for (Call call : operatorsCalls()) {

            assertThat(script.unchecked(call.method(), call.path(), "").status())
                    .as("%s", call)
                    .isEqualTo(401);
            assertThat(browser.send(call.method(), call.path(), "")
                            .headers()
                            .firstValue("Location")
                            .orElse(""))
                    .as("%s", call)
                    .endsWith("/console/login");
        }
        assertThat(OPEN)
                .allSatisfy(call ->
                        assertThat(browser.get(call.substring(4)).statusCode()).isEqualTo(200));
        assertThat(List.of("/console", "/console/login", "/console/console.js", "/console.css"))
                .extracting(path -> new Api(hub.url(), hub.admin().authorization())
                        .unchecked("GET", path, "")
                        .status())
                .containsOnly(404);
    }

    @Test
    void supportOnlyReadsAndAMarketerGetsOnlyCampaignsReportsAndTheCatalog() throws IOException {
        ConsoleSession support = ConsoleSession.as(hub, "support");
        ConsoleSession marketer = ConsoleSession.as(hub, "marketer");

        for (Call call : operatorsCalls()) {
            boolean posts = call.method().equals("POST");
            if (posts && !call.path().matches("/console/search|/hawtio/jolokia/")) {
                assertThat(support.post(call.path(), "").statusCode())
                        .as("%s", call)
                        .isEqualTo(403);
            }
            if (!call.path().matches("/|/console(/|/logout|/console.js|/campaigns.*|/reports.*|/catalog.*)?")) {
                assertThat((posts ? marketer.post(call.path(), "") : marketer.get(call.path())).statusCode())
                        .as("%s", call)
                        .isEqualTo(403);
            }
        }
    }

    @Test
    void aSessionPostsOnlyWithItsTokenAndFromItsOwnPages() {
        ConsoleSession admin = ConsoleSession.as(hub, "admin");

        for (String path : List.of(PAUSE, "/console/accounts/twilio/pause")) {
            assertThat(List.of(
                            admin.send("POST", path, ""),
                            admin.send("POST", path, "_csrf=guess"),
                            admin.send(
                                    "POST",
                                    path,
                                    "",
                                    "Authorization",
                                    hub.admin().authorization()),
                            admin.post(path, "", "Origin", "https://elsewhere.example")))
                    .extracting(HttpResponse::statusCode)
                    .containsOnly(403);
        }
        assertThat(admin.send("POST", "/console/logout", "").statusCode()).isEqualTo(403);
        assertThat(hub.count("hold")).isZero();
        assertThat(admin.post(PAUSE, "").statusCode()).isEqualTo(200);
    }

    @Test
    void aScriptNeedsNoTokenAndGetsNoSessionButAnotherSiteCannotUseItsLogin() {
        Api admin = hub.admin();

        for (String path : List.of(PAUSE, "/console/accounts/twilio/pause")) {
            assertThat(List.of(
                            admin.unchecked("POST", path, "", "Sec-Fetch-Site", "cross-site"),
                            admin.unchecked("POST", path, "", "Sec-Fetch-Site", "same-site"),
                            admin.unchecked("POST", path, "", "Origin", "null"),
                            admin.unchecked(
                                    "POST", path, "", "Origin", hub.url().toString())))
                    .extracting(Api.Answer::status)
                    .containsOnly(403);
        }
        assertThat(hub.count("hold")).isZero();
        assertThat(List.of(admin.unchecked("POST", PAUSE, ""), admin.unchecked("GET", "/console", "")))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(200);
                    assertThat(answer.headers().firstValue("Set-Cookie")).isEmpty();
                });
    }

    @Test
    void aLoginLeadsOnToThePageAskedForByItsPathAloneAsAProxyMayHaveAnotherScheme() {
        var browser = new ConsoleSession(hub.managementUrl());
        browser.get("/console/reports?by=type");

        assertThat(browser.logIn("admin").headers().firstValue("Location")).contains("/console/reports?by=type");
    }

    @Test
    void withoutItsSettingsThereIsNoSingleSignOn() {
        var browser = new ConsoleSession(hub.managementUrl());

        assertThat(browser.text("/console/login")).doesNotContain("sign-on");
        assertThat(browser.get("/console/login/sso").headers().firstValue("Location"))
                .contains("/console/login");
    }

    @Test
    void aLoginDoesNotLeadOnToTheLogoutThatWasAskedForBeforeIt() {
        for (String path : List.of("/console/logout", "/hawtio/auth/logout")) {
            var browser = new ConsoleSession(hub.managementUrl());
            browser.get(path);

            assertThat(browser.logIn("admin").headers().firstValue("Location").orElseThrow())
                    .endsWith("/console");
        }
    }

    @Test
    void tenWrongPasswordsCloseTheApiAndTheFormForAMinuteButEndNoSession() {
        ConsoleSession session = ConsoleSession.as(hub, "admin");
        Api mistaken = Api.operator(hub.managementUrl(), "admin", "wrong");
        for (int i = 0; i < 10; i++) {
            assertThat(hub.admin().get("/admin/v1/pauses").status()).isEqualTo(200);
            assertThat(mistaken.get("/admin/v1/pauses").status()).isEqualTo(401);
        }

        assertThat(hub.admin().get("/admin/v1/pauses").status()).isEqualTo(401);
        assertThat(new ConsoleSession(hub.managementUrl())
                        .submitLogin("admin")
                        .headers()
                        .firstValue("Location")
                        .orElseThrow())
                .endsWith("/console/login?wrong");
        assertThat(session.get("/console").statusCode()).isEqualTo(200);

        hub.advance(Duration.ofMinutes(1));
        assertThat(hub.admin().get("/admin/v1/pauses").status()).isEqualTo(200);
    }

    @Test
    void aLoginNeedsItsFormAndGivesACookieThatScriptsAndOtherSitesDoNotGet() {
        var browser = new ConsoleSession(hub.managementUrl());

        assertThat(browser.send("POST", "/console/login", "username=admin&password=admin-password")
                        .headers()
                        .firstValue("Location")
                        .orElseThrow())
                .endsWith("/console/login?again");
        assertThat(browser.logIn("admin").headers().firstValue("Set-Cookie").orElseThrow())
                .contains("HttpOnly", "SameSite=Lax");
        assertThat(browser.get("/console")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
        assertThat(browser.post("/console/logout", "").statusCode()).isEqualTo(302);
        assertThat(browser.get("/admin/v1/lanes").statusCode()).isEqualTo(302);
    }
}
