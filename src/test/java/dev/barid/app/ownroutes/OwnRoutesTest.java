package dev.barid.app.ownroutes;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.direct.Refused;
import dev.barid.direct.TryLater;
import dev.barid.infra.Json;
import dev.barid.infra.StartupException;
import dev.barid.infra.input.JsonBody;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Manual;
import dev.barid.testing.Ports;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.jms.JmsComponent;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's routes in a hub. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("own-hub")
class OwnRoutesTest {
    private static final String PAGE = "own-routes.md";
    private static final String ORDER = Manual.example(PAGE, "orders/A-1001.xml");
    private static final String INTAKE = "direct:barid.in.shop.notifications";
    private static final String PHONE = "+447400123456";

    @TempDir
    static Path orders;

    private static TestHub hub;
    private static EmbeddedActiveMQ erpBroker;

    private final CamelContext camel = hub.bean(CamelContext.class);
    private final ProducerTemplate producer = hub.bean(ProducerTemplate.class);

    @BeforeAll
    static void start() throws Exception {
        String erpUrl = "tcp://127.0.0.1:" + Ports.reserve();
        erpBroker = new EmbeddedActiveMQ()
                .setConfiguration(new ConfigurationImpl()
                        .setPersistenceEnabled(false)
                        .setSecurityEnabled(false)
                        .setJMXManagementEnabled(false)
                        .addAcceptorConfiguration("erp", erpUrl))
                .start();
        hub = new TestHub()
                .set("ORDERS_FOLDER", orders.toString())
                .set("ERP_BROKER_URL", erpUrl)
                .set("ERP_USER", "barid")
                .set("ERP_PASSWORD", "secret");
        Stream.of("routes/orders.yaml", "routes/order-queue.yaml")
                .forEach(file -> new TestHome(hub.home).with(file, Manual.example(PAGE, file)));
        new TestHome(hub.home).with("routes/patient.yaml", """
                - onException:
                    exception: [dev.barid.direct.TryLater]
                    redeliveryPolicy: {maximumRedeliveries: 3, redeliveryDelay: 0, logExhausted: false}
                - from: {uri: "direct:patient", steps: [to: "direct:barid.in.limited.notifications"]}
                """);
        hub.start();
    }

    @AfterAll
    static void stop() throws Exception {
        hub.close();
        erpBroker.stop();
    }

    @BeforeEach
    void startClean() {
        hub.reset();
    }

    private static void drop(String name, String xml, String endsIn) throws IOException {
        Files.move(Files.writeString(orders.resolve(name + ".new"), xml), orders.resolve(name));
        eventually(() -> assertThat(orders.resolve(endsIn).resolve(name)).exists());
    }

    private static List<String> subjectsSent() {
        hub.settle();
        return hub.simulator.smtp().calls().stream().map(MessageCall::subject).toList();
    }

    private Exchange send(String uri, Object body) {
        return producer.request(uri, exchange -> exchange.getMessage().setBody(body));
    }

    @Test
    void anOrderThatIsReadTwiceIsMailedOnce() throws IOException {
        drop("first.xml", ORDER, "done");
        drop("again.xml", ORDER, "done");

        assertThat(subjectsSent()).containsExactly("Order A-1001 is shipped");
    }

    @Test
    void anOrdersValuesStayText() throws IOException {
        drop("awkward.xml", ORDER.replace("shipped", "\"x\", ${body} ${ERP_USER} {{ERP_USER}} B&amp;B \\ ж"), "done");

        assertThat(subjectsSent()).containsExactly("Order A-1001 is \"x\", ${body} ${ERP_USER} {{ERP_USER}} B&B \\ ж");
    }

    @Test
    void anOrderWithAnEntityOrABadAddressIsMovedToFailed(@TempDir Path folder) throws IOException {
        Path entity = Files.writeString(folder.resolve("entity.txt"), "shipped");

        drop(
                "entity.xml",
                "<!DOCTYPE order [<!ENTITY e SYSTEM '" + entity.toUri() + "'>]>" + ORDER.replace("shipped", "&e;"),
                "failed");
        drop("bad.xml", ORDER.replace("sam@example.org", "sam"), "failed");

        assertThat(hub.count("notification")).isZero();
        assertThat(hub.takeErrorsLogged()).anyMatch(error -> error.contains("invalid: recipients[0].email"));
    }

    @Test
    void aJmsComponentOfTheUsersOwnHasNoneOfTheLanesSettings() {
        producer.sendBody("erp:queue:orders", ORDER);

        eventually(() -> assertThat(subjectsSent()).containsExactly("Order A-1001 is shipped"));
        assertThat(camel.getComponent("erp", JmsComponent.class).getConfiguration())
                .satisfies(erp -> assertThat(erp.isDeliveryPersistent()).isTrue())
                .satisfies(erp -> assertThat(erp.getTimeToLive()).isNegative());
    }

    @Test
    void textBytesAStreamAndMapsAreTheSameRequestAsOverHttp() {
        Map<String, Object> nested = Map.of(
                "request_id",
                "r1",
                "notification_type",
                "plain",
                "template_params",
                Map.of("code", "7"),
                "recipients",
                List.of(Map.of("phone", PHONE)));
        Map<String, Object> flat =
                Map.of("request_id", "r1", "notification_type", "plain", "template_params.code", "7", "phone", PHONE);
        String json = Json.text(nested);

        Exchange first = send(INTAKE, json);

        String answer = hub.as("shop").postExactly("/v1/notifications", json).text();
        assertThat(Stream.of(json, json.getBytes(UTF_8), new ByteArrayInputStream(json.getBytes(UTF_8)), nested, flat))
                .extracting(body -> send(INTAKE, body).getMessage().getBody())
                .containsOnly(answer);
        new Sent(hub.as("shop"), first.getMessage().getHeader("BaridNotificationId", String.class)).await("DELIVERED");
    }

    @Test
    void aRefusalSaysWhyAndLeavesTheBody() {
        Map<String, String> request = Map.of("notification_type", "plain", "phone", PHONE, "colour", "red");

        Exchange refused = send(INTAKE, request);

        assertThat(refused.getException())
                .isInstanceOf(Refused.class)
                .hasMessageStartingWith("invalid: ")
                .hasMessageContainingAll("template_params.code: is required", "colour: is unknown");
        assertThat(refused.getMessage().getBody()).isEqualTo(request);
    }

    @Test
    void whatIsNoRequestIsRefused() {
        assertThat(Stream.of("<order/>", 7, null, Map.of("phone", new Object()), new byte[JsonBody.MAX_BYTES + 1]))
                .extracting(
                        body -> send(INTAKE, body).getException(Refused.class).getCode())
                .containsExactly("unreadable", "unreadable", "unreadable", "unreadable", "too_large");
    }

    @Test
    void theRoutesOwnRedeliveryMeetsAnIntakeLimit() {
        Map<String, String> request = Map.of("notification_type", "news", "template_params.code", "7", "phone", PHONE);
        for (int allowed = 0; allowed < 5; allowed++) {
            assertThat(send("direct:patient", request).getException()).isNull();
        }

        Exchange over = send("direct:patient", request);

        assertThat(over.getException()).isInstanceOf(TryLater.class).hasMessageStartingWith("too_many_requests: ");
        assertThat(over.getMessage().getHeader(Exchange.REDELIVERY_COUNTER)).isEqualTo(3);
    }

    @Test
    void whatOnlyStartingShowsIsNamedWithItsFile(@TempDir Path folder) {
        TestHome home = TestHome.in(folder)
                .with("routes/a.yaml", "- from: {uri: 'direct:a', steps: [bean: {ref: nobody}]}")
                .with("routes/b.yaml", "- from: {uri: 'timer:b?perod=5', steps: [log: x]}");
        OwnRoutes routes = OwnRoutes.read(home.files(), Map.of(), Set.of());

        assertThatThrownBy(() -> routes.startIn(camel))
                .isInstanceOf(StartupException.class)
                .hasMessageMatching("routes/a.yaml: .*nobody.*\nroutes/b.yaml: .*perod.*");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aRouteWithTheIdOfALaneStopsTheStartAndLeavesNothingRunning() throws IOException {
        hub.stop();
        new TestHome(hub.home)
                .with("routes/lane.yaml", "- route: {id: sms.bulk, from: {uri: 'direct:mine', steps: [log: x]}}");

        assertThatThrownBy(hub::start)
                .isInstanceOf(StartupException.class)
                .hasMessage("routes/lane.yaml: line 1: the id sms.bulk is one of the hub's own; choose another");
        try (Stream<Path> data = Files.walk(hub.home.data())) {
            assertThat(data).noneMatch(file -> file.endsWith("postmaster.pid"));
        }
    }
}
