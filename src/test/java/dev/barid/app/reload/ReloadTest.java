package dev.barid.app.reload;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.direct.Refused;
import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.ingress.direct.DirectEndpoints;
import dev.barid.provider.spi.Adapter;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javax.management.ObjectName;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.Route;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** Each test edits the home of a hub that started with one tenant and one account. */
@Tag("own-hub")
class ReloadTest {

    private static final String PHONE = "+447400123456";
    private static final String TENANTS = "catalog/tenants.yaml";
    private static final String SHOP = "shop: {api_keys: [shop-key], time_zone: UTC}\n";
    private static final String WITH_CALLBACK = """
            %1$s:
              api_keys: [%1$s-key]
              time_zone: UTC
              callback: {url: "${RECEIVER_URL}/%1$s", secret: whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=}
            """;
    private static final String TWILIO_FILE = "providers/twilio.yaml";
    private static final String TWILIO = """
            kind: twilio
            base_url: "${SIMULATOR_URL}"
            account_sid: AC00000000000000000000000000000000
            auth_token: simulator-token
            from: "+15005550006"
            """;
    private static final String VONAGE = """
            kind: vonage
            base_url: "${SIMULATOR_URL}"
            api_key: "00000000"
            api_secret: simulator-secret
            signature_secret: simulator-signature-secret-0123456789
            from: "+15005550008"
            """;

    private static TestHub hub;
    private static String settings;

    private final Api shop = hub.as("shop");
    private final TestHome home = new TestHome(hub.home);
    private final MessageSimulator twilio = hub.simulator.twilio();

    @BeforeAll
    static void start() throws IOException {
        hub = new TestHub();
        settings = Files.readString(hub.home.settingsFile());
        writePlainHome();
        hub.start();
    }

    private static void writePlainHome() throws IOException {
        FileSystemUtils.deleteRecursively(hub.home.providers());
        Files.deleteIfExists(hub.home.catalog().resolve("types/fresh.yaml"));
        new TestHome(hub.home).with(TENANTS, SHOP).with(TWILIO_FILE, TWILIO).with("application.yaml", settings);
    }

    @AfterAll
    static void stop() {
        hub.close();
    }

    @BeforeEach
    void startClean() {
        hub.reset();
    }

    @AfterEach
    void undoTheEdits() throws IOException {
        hub.settle();
        writePlainHome();
        reload();
        assertThat(hub.takeErrorsLogged()).isEmpty();
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    private static List<String> reload() {
        Api.Answer answer = hub.admin().post("/admin/v1/reload", "");
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.json()
                .path("changes")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private static List<String> routes() {
        return hub.bean(CamelContext.class).getRoutes().stream()
                .map(Route::getRouteId)
                .toList();
    }

    private static int brokerPort() {
        return hub.bean(org.springframework.core.env.Environment.class)
                .getRequiredProperty("barid.broker.port", Integer.class);
    }

    private static String typeSaying(String text) {
        return "{class: normal, channels: [sms], params: {code: {}}, templates: {1: {sms: {body: '" + text + "'}}}}";
    }

    @Test
    void anUneditedHomeChangesNothingAndKeepsItsConnections() {
        Account account = hub.bean(Accounts.class).named("twilio").orElseThrow();
        Adapter adapter = hub.bean(Adapters.class).of(account);

        assertThat(reload()).isEmpty();

        assertThat(hub.bean(Adapters.class).of(account)).isSameAs(adapter);
    }

    @Test
    void aFaultyEditIsRefusedWholeWithFileAndKey() {
        home.with(TENANTS, "shop: {api_keys: [new-key], time_zone: UTC}\n")
                .with(TWILIO_FILE, TWILIO + "limits: {rate: hunter2}\n");

        Api.Answer answer = hub.admin().post("/admin/v1/reload", "");

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.errors()).singleElement().asString().startsWith("providers/twilio.yaml: limits.rate: ");
        assertThat(answer.text()).doesNotContain("hunter2");
        shop.sendCode("plain", PHONE).await("DELIVERED");
        assertThat(hub.as("new").get("/v1/users/u1").status()).isEqualTo(401);
    }

    @Test
    void anEditedTypeHoldsForNewRequestsAndNotForThoseAlreadyAccepted() {
        home.with("catalog/types/fresh.yaml", typeSaying("Before"));
        assertThat(reload()).containsExactly("Type fresh added");
        assertThat(hub.home.root().resolve("drop/shop/notifications/fresh")).isDirectory();
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        Sent earlier = shop.sendCode("fresh", PHONE);

        home.with("catalog/types/fresh.yaml", typeSaying("After"));
        assertThat(reload()).containsExactly("Type fresh changed");
        Sent later = shop.sendCode("fresh", PHONE);
        hub.admin().given("POST", "/admin/v1/resume", "{'tenant': 'shop'}");

        earlier.await("DELIVERED");
        later.await("DELIVERED");
        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactlyInAnyOrder("Before", "After");
    }

    @Test
    void aWithdrawnKeyStopsWorkingOverHttpAndOnAConnectionThatIsOpen() throws Exception {
        try (var producer = new JmsProducer(brokerPort(), "shop", "shop-key")) {
            home.with(TENANTS, "shop: {api_keys: [new-key], time_zone: UTC}\n");

            assertThat(reload()).containsExactly("The API keys of shop changed");

            assertThat(shop.get("/v1/users/u1").status()).isEqualTo(401);
            assertThat(hub.as("new").get("/v1/users/u1").status()).isEqualTo(404);
            assertThatThrownBy(() -> producer.send(producer.request("plain", "late")))
                    .isInstanceOf(jakarta.jms.JMSException.class);
            assertThatThrownBy(() -> new JmsProducer(brokerPort(), "shop", "shop-key").close())
                    .isInstanceOf(jakarta.jms.JMSSecurityException.class);
            assertThat(hub.count("notification")).isZero();
        }
    }

    @Test
    void aNewTenantHasItsQueuesAndItsCallbacksAndLosesThemAgain() throws Exception {
        home.with(TENANTS, SHOP + """
                cafe:
                  api_keys: [cafe-key]
                  time_zone: UTC
                  callback: {url: "${RECEIVER_URL}/cafe", secret: whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=}
                """);
        assertThat(reload()).containsExactly("Tenant cafe added", "Account callback.cafe added");
        assertThat(reload()).isEmpty();

        try (var producer = new JmsProducer(brokerPort(), "cafe", "cafe-key")) {
            for (String type : List.of("plain", "news")) {
                new Sent(
                                hub.as("cafe"),
                                producer.ask(producer.request(type, type)).at("/notification_id"))
                        .await("DELIVERED");
            }
        }
        eventually(() -> assertThat(hub.receiver.posts())
                .filteredOn(post -> post.body().contains("DELIVERED"))
                .hasSize(2));
        assertThat(ManagementFactory.getPlatformMBeanServer()
                        .queryNames(new ObjectName("org.apache.activemq.artemis:*"), null))
                .noneMatch(name -> name.toString().contains("barid.in.cafe.notifications"));

        hub.settle();
        home.with(TENANTS, SHOP);
        assertThat(reload()).containsExactly("Tenant cafe removed", "Account callback.cafe removed");
        var broker =
                (ActiveMQServer) new DirectFieldAccessor(hub.bean(EmbeddedBroker.class)).getPropertyValue("server");
        eventually(() -> assertThat(
                        broker.locateQueue("barid.in.cafe.notifications").getConsumerCount())
                .isZero());
        assertThatThrownBy(() -> hub.bean(ProducerTemplate.class)
                        .requestBody(DirectEndpoints.uriOf("cafe"), JmsProducer.json("plain", "late")))
                .hasCauseInstanceOf(Refused.class);
    }

    @Test
    void moreTenantsAddNoRouteAndNoThreadOfTheirOwn() throws Exception {
        List<String> tenants =
                IntStream.range(0, 100).mapToObj("t%d"::formatted).toList();
        // The first callback receiver brings the lanes that all of them share.
        home.with(TENANTS, SHOP + WITH_CALLBACK.formatted("t0"));
        reload();
        List<String> routes = routes();
        int threads = ManagementFactory.getThreadMXBean().getThreadCount();

        home.with(
                TENANTS,
                SHOP
                        + tenants.stream()
                                .map(tenant -> WITH_CALLBACK.formatted(tenant))
                                .collect(joining()));
        reload();
        for (String tenant : tenants.subList(0, 20)) {
            try (var producer = new JmsProducer(brokerPort(), tenant, tenant + "-key")) {
                assertThat(producer.ask(producer.request("plain", "jms")).status())
                        .isEqualTo(202);
            }
        }
        hub.bean(ProducerTemplate.class).requestBody(DirectEndpoints.uriOf("t99"), JmsProducer.json("plain", "direct"));

        assertThat(hub.count("notification WHERE tenant = 't99'")).isOne();
        assertThat(routes()).containsExactlyInAnyOrderElementsOf(routes);
        // Shared pools fill up with the first work. A thread for each tenant, or for each queue in use, would add more.
        assertThat(ManagementFactory.getThreadMXBean().getThreadCount()).isLessThan(threads + 80);
    }

    @Test
    void theWorkOfATenantThatHasLeftWaitsForItsRules() {
        String cafe = "cafe: {api_keys: [cafe-key], time_zone: UTC, rehearsal: {phones: ['+447400123457']}}";
        home.with(TENANTS, SHOP + cafe);
        reload();
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'cafe'}");
        Sent sent = hub.as("cafe").sendCode("plain", PHONE).await("PLANNED");

        home.with(TENANTS, SHOP);
        reload();
        hub.admin().given("POST", "/admin/v1/resume", "{'tenant': 'cafe'}");
        hub.settle();
        assertThat(twilio.calls()).isEmpty();

        home.with(TENANTS, SHOP + cafe);
        reload();
        sent.await("PLANNED unknown_tenant");
        hub.advance(Duration.ofSeconds(2));
        sent.await("SUPPRESSED rehearsal");
    }

    @Test
    void aCorrectedPasswordResumesItsAccountAtOnce() {
        home.with(TWILIO_FILE, TWILIO.replace("simulator-token", "mistyped"));
        reload();
        Sent sent = shop.sendCode("plain", PHONE);
        sent.await("PLANNED account_incident");

        home.with(TWILIO_FILE, TWILIO);
        assertThat(reload()).containsExactly("Account twilio changed");

        assertThat(hub.admin().get("/admin/v1/providers").text()).doesNotContain("PAUSED");
        hub.advance(Duration.ofMinutes(1));
        sent.await("DELIVERED");
    }

    @Test
    void waitingWorkMovesToTheAccountThatReplacesItsOwn() throws IOException {
        hub.admin().given("POST", "/admin/v1/providers/twilio/pause", "");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");

        Account retired = hub.bean(Accounts.class).named("twilio").orElseThrow();
        Adapters adapters = hub.bean(Adapters.class);
        Adapter inUse = adapters.of(retired);

        Files.delete(hub.home.root().resolve(TWILIO_FILE));
        home.with("providers/vonage.yaml", VONAGE);
        assertThat(reload()).containsExactly("Account twilio removed", "Account vonage added");

        eventually(() -> assertThat(hub.simulator.vonage().calls()).hasSize(1));
        eventually(() -> assertThat(sent.delivery().path("provider").asString()).isEqualTo("vonage"));
        assertThat(twilio.calls()).isEmpty();

        hub.bean(NodeReloader.class).closeRetiredAccounts();
        assertThat(routes()).doesNotContain("look-up.twilio");
        assertThat(adapters.of(retired)).isSameAs(inUse);
        hub.advance(Duration.ofMinutes(5));
        hub.bean(NodeReloader.class).closeRetiredAccounts();
        assertThatThrownBy(() -> adapters.of(retired)).isInstanceOf(NullPointerException.class);
    }

    @Test
    void reloadsUnderLoadLoseNothingAndDoubleNothing() {
        twilio.setFaults(Faults.NONE.withLatency(Duration.ofMillis(50)).withReceipts(ReceiptMode.NONE));
        String[] phones =
                IntStream.range(0, 300).mapToObj("+4474001%05d"::formatted).toArray(String[]::new);
        Sent sent = shop.sendCode("news", phones);

        for (int rate : List.of(150, 90, 200)) {
            home.with(TWILIO_FILE, TWILIO + "limits: {rate: " + rate + "/s}\n");
            reload();
            assertThat(hub.admin().get("/admin/v1/providers").text()).contains(rate + "/s");
        }

        sent.awaitAll("PROVIDER_ACCEPTED", phones.length);
        assertThat(twilio.calls()).extracting(MessageCall::to).containsExactlyInAnyOrder(phones);
    }

    @Test
    void theFirstTrackingAccountBringsItsLanes() {
        home.with("providers/17track.yaml", """
                {kind: 17track, base_url: "${SIMULATOR_URL}/track/v2.4", api_key: simulator-17track-key, batch: {wait: 1ms}}
                """);

        reload();

        Shipped.send(shop, "1ZX00T570300004219", "").await("REGISTERED");
    }

    @Test
    void aChangedMailboxIsReadInPlaceOfTheOld() throws Exception {
        var imap = new GreenMail(new ServerSetup(0, "127.0.0.1", "imap").dynamicPort());
        imap.start();
        try {
            for (String address : List.of("old@shop.example", "new@shop.example")) {
                GreenMailUser mailbox = imap.setUser(address, "password");
                mailbox.deliver(new MimeMessage(
                        null, new ByteArrayInputStream("Subject: Away\r\n\r\nUntil May".getBytes(UTF_8))));
                home.with("providers/smtp.yaml", """
                        {kind: smtp, host: 127.0.0.1, port: "${SIMULATOR_SMTP_PORT}", security: none, from: hello@shop.example,
                         bounces: {address: %s, host: 127.0.0.1, port: %d, security: none, password: password, poll_every: 200ms}}
                        """.formatted(
                                address, imap.getImap().getPort()));

                reload();

                var inbox = imap.getManagers().getImapHostManager().getInbox(mailbox);
                eventually(() -> assertThat(inbox.getUnseenCount()).isZero());
            }
            writePlainHome();
            reload();
            assertThat(routes()).doesNotContain("bounces.smtp");
        } finally {
            imap.stop();
        }
    }

    @Test
    void aRehearsalThatIsSwitchedOnStopsWhatWaits() {
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");

        home.with(TENANTS, "shop: {api_keys: [shop-key], time_zone: UTC, rehearsal: {phones: ['+447400123457']}}\n");
        assertThat(reload()).containsExactly("Tenant shop changed");
        hub.admin().given("POST", "/admin/v1/resume", "{'tenant': 'shop'}");

        sent.await("SUPPRESSED rehearsal");
    }

    @Test
    void operatorsChangeAtOnceAndOtherSettingsAtTheNextStart() {
        home.with("application.yaml", settings.replace("support-password", "renewed") + "  drop: {settle: 3s}\n");

        Api.Answer answer = hub.admin().post("/admin/v1/reload", "");

        assertThat(answer.text())
                .contains("Operator support changed")
                .contains("application.yaml: barid.drop.settle has changed, which takes effect at the next start");
        assertThat(Api.operator(hub.managementUrl(), "support", "support-password")
                        .get("/admin/v1/lanes")
                        .status())
                .isEqualTo(401);
        Api support = Api.operator(hub.managementUrl(), "support", "renewed");
        assertThat(support.get("/admin/v1/lanes").status()).isEqualTo(200);
        assertThat(support.post("/admin/v1/reload", "").status()).isEqualTo(403);
    }
}
