package dev.barid.console.hawtio;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.barid.infra.Json;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class HawtioTest extends HubTest {
    private static final String LANE = "sms.bulk";
    private static final String JOLOKIA = "/hawtio/jolokia/";

    private final CamelContext camel = hub.bean(CamelContext.class);
    private final Api admin = hub.admin();
    private final Api support = Api.operator(hub.managementUrl(), "support", "support-password");
    private final String context = bean("context", "barid");

    @AfterEach
    void leaveTheLaneRunning() throws Exception {
        camel.getRouteController().startRoute(LANE);
    }

    private String bean(String type, String name) {
        return "org.apache.camel:context=" + camel.getManagementName() + ",type=" + type + ",name=\"" + name + "\"";
    }

    private static JsonNode ask(Api operator, Map<String, Object> request) {
        return operator.unchecked("POST", JOLOKIA, Json.text(request)).json();
    }

    private static Map<String, Object> exec(String bean, String operation, Object... arguments) {
        return Map.of("type", "exec", "mbean", bean, "operation", operation, "arguments", arguments);
    }

    private JsonNode switchRoute(Api operator, String id, String operation) {
        return ask(operator, exec(bean("routes", id), operation));
    }

    private JsonNode attributesOf(String id) {
        return ask(support, Map.of("type", "read", "mbean", bean("routes", id))).path("value");
    }

    private List<String> stoppedRoutes() {
        return camel.getRoutes().stream()
                .map(Route::getRouteId)
                .filter(id -> !camel.getRouteController().getRouteStatus(id).isStarted())
                .toList();
    }

    private List<String> actions() {
        return hub.jdbc()
                .sql("SELECT operator || ' ' || action || ' ' || subject FROM operator_action")
                .query(String.class)
                .list();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/hawtio/",
                "/hawtio/user",
                "/hawtio/hawtconfig.json",
                "/hawtio/jolokia/version",
                "/hawtio/favicon.ico"
            })
    void itIsForAdminsAndSupportOnTheManagementPortOnly(String path) {
        assertThat(List.of(
                        admin,
                        support,
                        Api.operator(hub.managementUrl(), "marketer", "marketer-password"),
                        Api.operator(hub.managementUrl(), "admin", "wrong"),
                        new Api(hub.managementUrl(), ""),
                        new Api(hub.url(), admin.authorization())))
                .extracting(caller -> caller.unchecked("GET", path, "").status())
                .containsExactly(200, 200, 403, 401, 401, 404);
    }

    @Test
    void aBrowserWithoutALoginIsSentToTheConsolesLoginPage() {
        Api.Answer answer = new Api(hub.managementUrl(), "").unchecked("GET", "/hawtio/", "", "Accept", "text/html");

        assertThat(answer.status()).isEqualTo(302);
        assertThat(answer.headers().firstValue("Location")).contains("/console/login");
    }

    @Test
    void onlyAnAdminsOwnPostStopsARoute() {
        String stop = Json.text(exec(bean("routes", LANE), "stop()"));
        String stopByGet = JOLOKIA + "exec/" + bean("routes", LANE).replace("\"", "%22") + "/stop()";

        assertThat(switchRoute(support, LANE, "stop()").path("status").asInt()).isEqualTo(403);
        assertThat(Api.operator(hub.managementUrl(), "marketer", "marketer-password")
                        .unchecked("POST", JOLOKIA, stop)
                        .status())
                .isEqualTo(403);
        assertThat(List.of("https://elsewhere.example", "null", hub.url().toString()))
                .extracting(origin ->
                        admin.unchecked("POST", JOLOKIA, stop, "Origin", origin).status())
                .containsOnly(403);
        assertThat(admin.unchecked("GET", stopByGet, "").status()).isEqualTo(405);
        assertThat(admin.unchecked("POST", JOLOKIA, "{").status()).isEqualTo(400);
        assertThat(stoppedRoutes()).isEmpty();
        assertThat(actions()).isEmpty();
    }

    @Test
    void stoppingALaneUnderLoadStopsOnlyThatAndLosesNothing() {
        long before = attributesOf(LANE).path("ExchangesCompleted").asLong();
        Sent underWay = shop.sendCode("news", phones(0, 100));
        eventually(() -> assertThat(twilio.calls()).isNotEmpty());

        assertThat(switchRoute(admin, LANE, "stop()").path("value").asString()).isEqualTo("Stopped");
        Sent waiting = shop.sendCode("news", phones(100, 20));
        shop.sendCode("plain", PHONE).await("DELIVERED");

        assertThat(stoppedRoutes()).containsExactly(LANE);
        assertThat(List.of("liveness", "readiness"))
                .extracting(probe ->
                        admin.unchecked("GET", "/actuator/health/" + probe, "").status())
                .containsOnly(200);
        eventually(() -> assertThat(waiting.states()).hasSize(20).containsOnly("PLANNED"));

        assertThat(switchRoute(admin, LANE, "start()").path("value").asString()).isEqualTo("Started");
        underWay.awaitState("DONE");
        waiting.awaitState("DONE");

        assertThat(twilio.calls())
                .filteredOn(call -> !call.to().equals(PHONE))
                .extracting(MessageCall::to)
                .containsExactlyInAnyOrder(phones(0, 120));
        eventually(
                () -> assertThat(attributesOf(LANE).path("ExchangesCompleted").asLong())
                        .isGreaterThan(before));
        assertThat(ask(support, exec(context, "dumpRoutesStatsAsXml", true, true))
                        .path("value")
                        .asString())
                .containsPattern("<routeStat id=\"sms.bulk\"[^>]* exchangesCompleted=\"[1-9]");
        assertThat(actions()).containsExactlyInAnyOrder("admin stop route sms.bulk", "admin start route sms.bulk");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dispatch", "direct.in.notifications"})
    void aRouteThatOthersCannotDoWithoutIsNotStopped(String id) {
        assertThat(switchRoute(admin, id, "stop()").path("status").asInt()).isEqualTo(403);
        assertThat(stoppedRoutes()).isEmpty();
    }

    @Test
    void everyRouteIsListedAndNothingElseIsThere() {
        JsonNode domains = ask(admin, Map.of("type", "list")).path("value");
        JsonNode beans = domains.path("org.apache.camel");

        assertThat(domains.propertyNames()).containsExactly("org.apache.camel");
        assertThat(ask(admin, Map.of("type", "search", "mbean", "*:*")).path("value"))
                .hasSize(beans.size());
        assertThat(beans.size()).isEqualTo(camel.getRoutes().size() + 1);
        assertThat(beans.valueStream().flatMap(bean -> bean.path("op").propertyNames().stream()))
                .containsOnly("start", "stop", "isUpdateRouteEnabled", "dumpRoutesAsXml", "dumpRoutesStatsAsXml");
        assertThat(ask(support, Map.of("type", "read", "mbean", bean("routes", "*"), "attribute", "RouteId"))
                        .path("value")
                        .findValuesAsString("RouteId"))
                .containsExactlyInAnyOrderElementsOf(
                        camel.getRoutes().stream().map(Route::getRouteId).toList())
                .noneMatch(id -> id.matches("route\\d+"));
    }

    @Test
    void eachOfTheHubsRoutesIsInAStageOfTheFlow() {
        assertThat(camel.getRoutes())
                .extracting(route -> RouteGroups.of(route.getId()))
                .containsOnly("Accept", "Prepare", "Send", "Receipts", "Callbacks", "Parcels");
    }

    @Test
    void whatTheConsoleDoesNotNeedIsRefusedEvenToAnAdmin() {
        String lane = bean("routes", LANE);
        List<Map<String, Object>> requests = List.of(
                Map.of("type", "read", "mbean", "java.lang:type=Runtime", "attribute", "SystemProperties"),
                Map.of("type", "read", "mbean", "org.apache.activemq.artemis:*"),
                Map.of("type", "read", "mbean", context, "attribute", "GlobalOptions"),
                Map.of("type", "read", "mbean", lane, "attribute", "LastError"),
                Map.of("type", "write", "mbean", lane, "attribute", "Tracing", "value", true),
                Map.of("type", "notification", "command", "register"),
                Map.of("type", "read", "mbean", "java.lang:type=Runtime", "attribute", List.of("Name", "Uptime")),
                Map.of("type", "read", "mbean", "java.lang:*", "attribute", "Uptime"),
                Map.of("type", "read", "mbean", lane, "attribute", List.of("State", "LastError")),
                Map.of("type", "list", "path", "java.lang/type=Runtime"),
                exec("java.lang:*", "gc()"),
                exec(context, "stop()"),
                exec("com.sun.management:type=DiagnosticCommand", "vmVersion"),
                exec(
                        context.replace("type=context,name=\"barid\"", "type=tracer,name=BacklogTracer"),
                        "dumpAllTracedMessagesAsXml()"),
                exec(context, "sendStringBody", "log:test", "text"),
                exec(context, "dumpRoutesAsYaml()"),
                exec(context, "dumpRoutesAsXml(boolean)", true),
                exec(lane, "dumpRouteAsXml()"),
                exec(lane, "updateRouteFromXml", "<route/>"),
                exec(lane, "remove()"));

        assertThat(requests)
                .allSatisfy(request ->
                        assertThat(ask(admin, request).path("status").asInt()).isGreaterThanOrEqualTo(400));
    }

    @Test
    void aRoutesSecretsShowNowhere() throws Exception {
        camel.addRoutes(new RouteBuilder() {
            @Override
            public void configure() {
                from("imap://127.0.0.1:1?username=hunter2&password=RAW(hunter2)")
                        .routeId("own")
                        .autoStartup(false)
                        .setHeader("X-Token", constant("hunter2"))
                        .id("sign")
                        .bean(Integer.class, "parseInt('hunter2')")
                        .to("http://sam:hunter2@127.0.0.1:1/hooks/hunter2?sig=hunter2")
                        .to("seda:own?size=2");
            }
        });
        try {
            String dump = ask(support, exec(context, "dumpRoutesAsXml()"))
                    .path("value")
                    .asString();

            assertThat(dump)
                    .contains(
                            "id=\"own\"",
                            "id=\"sign\"",
                            "\"http:***\"",
                            "\"seda:own\"",
                            "\"jms:queue:barid.sms.bulk\"");
            assertThat(attributesOf("own").path("EndpointUri").asString()).isEqualTo("imap:***");
            assertThat(List.of(
                            Map.<String, Object>of("type", "list"),
                            Map.<String, Object>of("type", "read", "mbean", "*:*"),
                            exec(context, "dumpRoutesAsXml()"),
                            exec(context, "dumpRoutesStatsAsXml", true, true)))
                    .allSatisfy(request -> assertThat(
                                    ask(admin, request).path("value").toString())
                            .contains("own")
                            .doesNotContain("hunter2"));
        } finally {
            camel.removeRoute("own");
        }
        assertThat(attributesOf("own").isMissingNode()).isTrue();
    }

    @Test
    @Tag("browser")
    void anAdminLogsInAndStopsAndStartsARouteByClicking() {
        Chromium.withPage(page -> {
            var failed = new ArrayList<String>();
            page.onResponse(response -> {
                if (response.status() >= 400
                        || !response.url().startsWith(hub.managementUrl().toString())) {
                    failed.add(response.status() + " " + response.url());
                }
            });
            page.setDefaultTimeout(120_000);

            page.setViewportSize(1400, 900);

            page.navigate(hub.managementUrl() + "/hawtio");
            page.getByLabel("User").fill("admin");
            page.getByLabel("Password").fill("admin-password");
            page.getByLabel("Password").press("Enter");

            Locator row = page.locator("#camel-routes-table tr")
                    .filter(new Locator.FilterOptions()
                            .setHas(page.getByText(LANE, new Page.GetByTextOptions().setExact(true))));

            row.getByRole(AriaRole.CHECKBOX).check();
            button(page, "Stop").click();
            eventually(() -> assertThat(stoppedRoutes()).containsExactly(LANE));
            row.getByText("Stopped").waitFor();

            button(page, "Start").click();
            eventually(() -> assertThat(stoppedRoutes()).isEmpty());

            page.locator("#camel-tree-view li li li")
                    .filter(new Locator.FilterOptions().setHasText("Send"))
                    .locator("[class*='node-toggle']")
                    .first()
                    .click();
            page.locator("#camel-tree-view")
                    .getByText("dispatch", new Locator.GetByTextOptions().setExact(true))
                    .click();
            page.locator("#camel-route-diagram-outer-div")
                    .getByText("throttle")
                    .first()
                    .waitFor();

            assertThat(failed).isEmpty();

            page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("admin"))
                    .click();
            page.getByText("Log out").click();
            page.getByText("Log admin out").click();
            page.getByText("You are logged out.").waitFor();
            assertThat(page.request().get(hub.managementUrl() + "/hawtio/user").status())
                    .isEqualTo(401);
        });
        assertThat(actions()).containsExactlyInAnyOrder("admin stop route sms.bulk", "admin start route sms.bulk");
    }

    private static Locator button(Page page, String name) {
        return page.locator("#camel-routes-toolbar")
                .getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(name));
    }
}
