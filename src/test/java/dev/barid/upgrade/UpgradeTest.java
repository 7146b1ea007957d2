package dev.barid.upgrade;

import static dev.barid.testing.Eventually.eventually;
import static dev.barid.upgrade.Callers.phone;
import static dev.barid.upgrade.Callers.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/**
 * Starts today's code on what a released package wrote: on its home as {@code kill -9} left it, and on a backup of that.
 * The hub starts paused, so that everything can be read before anything moves. The tests are the steps that follow.
 */
@ParameterizedClass
@CsvSource({"4c3eace, HOME", "4c3eace, BACKUP"})
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpgradeTest {
    enum Source {
        HOME,
        BACKUP
    }

    /** It lists the hub's own pause too, and so is read after that has ended. */
    private static final String PAUSES = "/admin/v1/pauses";

    private static Release.Facts facts;
    private static GreenMail imap;
    private static TestHub hub;
    private static Callers callers;

    private final Source source;
    private final Api shop = callers.as("shop");
    private final Api admin = callers.as("admin");
    private final Api anyone = new Api(callers.url(), "");
    private final Providers providers = callers.providers();

    UpgradeTest(@SuppressWarnings("unused") String release, Source source) {
        this.source = source;
    }

    @BeforeParameterizedClassInvocation
    static void start(String name, Source source) throws Exception {
        var release = new Release(name);
        facts = release.facts();
        imap = bounceMailbox();
        Path home = Files.createTempDirectory("barid-upgrade");
        HomeArchive.unpack(release.home(), home, file -> source == Source.HOME || !file.startsWith("data/"));
        hub = new TestHub(home, facts.killedAt().truncatedTo(ChronoUnit.SECONDS).plusSeconds(60))
                .set("IMAP_PORT", Integer.toString(imap.getImap().getPort()));
        Files.writeString(
                home.resolve("providers/fcm.yaml"), hub.simulator.push().fcmAccountFile());
        if (source == Source.BACKUP) {
            hub.restore(release.backup());
        } else {
            hub.set("BARID_PAUSED", "true");
        }
        hub.start();
        callers = new Callers(hub.url(), hub.managementUrl(), Providers.at(hub.simulator.url()));
    }

    static GreenMail bounceMailbox() {
        var server = new GreenMail(new ServerSetup(0, "127.0.0.1", "imap").dynamicPort());
        server.start();
        server.setUser("bounces@shop.example", "bounces-password");
        return server;
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        hub.close();
        imap.stop();
    }

    @Test
    @Order(1)
    void everyAnswerStillSaysAllThatItSaid() {
        assertThat(facts.reads()).hasSizeGreaterThan(50);
        // Each exception is in the changelog. This one showed a tenant when another had registered the same parcel.
        assertThat(changedAnswers(path -> !path.equals(PAUSES)))
                .containsExactly("/v1/shipments/01a2ce33-f025-74c5-8fa7-1c4b263786ed registered_at:"
                        + " was \"2026-12-31T22:23:57.958321Z\", is \"2026-12-31T22:24:00.037Z\"");
    }

    @Test
    @Order(2)
    void aRepeatedRequestGetsItsFirstAnswer() {
        assertThat(shop.send(request("daily", "twice", phone(11), ", 'request_id': 'r-1'"))
                        .id())
                .isEqualTo(value("first_answer"));
    }

    @Test
    @Order(3)
    void theLinksThatWereSentStillWork() {
        assertThat(anyone.unchecked("GET", value("reader_link"), "").text()).contains("Newsletter");
        assertThat(anyone.unchecked(
                                "POST",
                                value("reader_link"),
                                "List-Unsubscribe=One-Click",
                                "Content-Type",
                                "application/x-www-form-urlencoded")
                        .status())
                .isEqualTo(200);

        TwilioCallbacks.post(
                URI.create(hub.url() + value("receipt_link")),
                Map.of("MessageSid", value("receipt_sid"), "MessageStatus", "delivered"));
        sent("receipt").await("DELIVERED");

        anyone.given("POST", value("report_link"), "{'event': 'opened'}");
        sent("push").await("READ");

        assertThat(Api.tenant(hub.url(), value("inbox_token"))
                        .get("/v1/users/ana/inbox")
                        .at("/unread_count"))
                .isEqualTo("1");
    }

    @Test
    @Order(4)
    void whatWasStoredAndNotYetWorkedOnIsFinished() {
        sent("unfolded").await("DELIVERED");
        sent("revisit").await("SUPPRESSED cancelled");
        new Shipped(shop, value("unfolded_shipment")).awaitStatus("DELIVERED");
        eventually(() -> assertThat(shop.get("/v1/erasures/" + value("erasure")).at("/state"))
                .isEqualTo("DONE"));
        assertThat(providers.sent()).isEmpty();
    }

    @Test
    @Order(5)
    void pendingWorkGoesOutExactlyOnce() {
        admin.given("POST", "/admin/v1/hub/resume", "");
        assertThat(changedAnswers(PAUSES::equals)).isEmpty();
        admin.given("POST", "/admin/v1/resume", "{'class': 'backfill'}");
        admin.given("POST", "/admin/v1/providers/callback.told/resume", "");
        admin.given("POST", "/admin/v1/dead-letters/replay", "{'filter': {}}");
        Stream.of("carried", "paused_under_old_key", "paused_campaign")
                .forEach(name -> sent(name).steer("resume"));
        assertThat(sent("held").steer("approve").status()).isEqualTo(200);
        IntStream.range(0, 12).forEach(step -> hub.advance(Duration.ofHours(6)));

        var expected = new ArrayList<>(facts.unsent());
        if (source == Source.HOME) {
            expected.add(phone(62) + ": in-the-journal");
        }
        eventually(() -> assertThat(providers.sent()).containsExactlyInAnyOrderElementsOf(expected));
        assertThat(providers.sent()).containsSubsequence(phone(32) + ": first-in-line", phone(32) + ": second-in-line");
        assertThat(providers
                        .callWith("smtp", "Grüße von Acme: Hut Schal")
                        .at("/fields/attachments.0.sha256")
                        .asString())
                .isEqualTo(DigestUtils.sha256Hex("12,50"));
        assertThat(providers.registered())
                .containsExactlyInAnyOrder("1ZBACKFILL01", "1ZBACKFILL02", "1ZSUBMITTING01", "1ZDEADLETTER01");
        assertThat(hub.receiver.posts())
                .extracting(post -> post.header("Webhook-id"))
                .doesNotHaveDuplicates()
                .hasSize(facts.callbacks());
    }

    @Test
    @Order(6)
    void theCountsAddUpAndWhatMayHaveArrivedStaysUnknown() {
        sent("running_campaign").awaitAll("DELIVERED", 20);
        sent("paused_campaign").awaitAll("DELIVERED", 30);
        eventually(() -> assertThat(sent("zoned").counts()).isEqualTo(Map.of("DELIVERED", 2, "SUPPRESSED", 1)));
        assertThat(sent("unknown").counts()).isEqualTo(Map.of("UNKNOWN", 1));
        assertThat(new Sent(callers.as("slow"), value("sending")).counts()).isEqualTo(Map.of("UNKNOWN", 1));
    }

    @Test
    @Order(7)
    void aBounceToAnAddressThatWasSentStillCounts() throws Exception {
        String bounce = """
                From: MAILER-DAEMON@example.org
                To: %s
                Subject: Undelivered Mail Returned to Sender
                Content-Type: multipart/report; report-type=delivery-status; boundary=part

                --part
                Content-Type: message/delivery-status

                Reporting-MTA: dns; example.org

                Final-Recipient: rfc822; gone@example.org
                Action: failed
                Status: 5.1.1

                --part--
                """.formatted(value("bounce_address"));
        imap.getUserManager()
                .getUser("bounces@shop.example")
                .deliver(new MimeMessage(null, new ByteArrayInputStream(bounce.getBytes(UTF_8))));

        sent("bounce").await("FAILED_PERMANENT invalid_address");
    }

    @Test
    @Order(8)
    void everyNoStillHolds() {
        Stream.of("ben", phone(20), phone(21), phone(23), "cem", phone(24), phone(25))
                .forEach(to -> callers.send("promo", "again", to).await("SUPPRESSED opted_out"));
        Stream.of("reader", "leaver", "stopper")
                .forEach(name -> callers.send("newsletter", "again", name + "@example.org")
                        .await("SUPPRESSED opted_out"));
        callers.send("invoice", "again", "stopper@example.org").await("SUPPRESSED opted_out");
        Stream.of("+5215555550101", "+525555550101")
                .forEach(spelling -> callers.send("promo", "again", spelling).await("SUPPRESSED opted_out"));
        callers.send("note", "again", "+15005550101").await("SUPPRESSED endpoint_inactive");
        callers.send("daily", "twice", phone(11)).await("SUPPRESSED duplicate");
        callers.send("capped", "second", phone(12)).await("SUPPRESSED frequency_cap");
    }

    @Test
    @Order(9)
    void aNoHasNotGrownAndAYesStillCounts() {
        callers.send("note", "service", "ben").await("DELIVERED");
        callers.send("note", "service", "cem").await("DELIVERED");
        callers.send("invoice", "service", "leaver@example.org").await("PROVIDER_ACCEPTED");
        callers.send("club", "member", phone(22)).await("DELIVERED");
    }

    @Test
    @Order(10)
    void aParcelIsStillFollowedAndItsCustomerTold() {
        providers
                .control()
                .unchecked(
                        "POST",
                        "/track/v2.4/register",
                        "[{\"number\": \"1ZTRAVELLING01\"}]",
                        "17token",
                        "simulator-17track-key");
        providers.scan("1ZTRAVELLING01", "delivered");

        Shipped shipment = new Shipped(shop, value("travelling_shipment")).awaitStatus("DELIVERED");
        assertThat(shipment.json().path("events")).hasSize(2);
        assertThat(anyone.unchecked(
                                "GET", URI.create(shipment.at("tracking_url")).getPath(), "")
                        .text())
                .contains("<h1>Delivered</h1>");
        eventually(() -> assertThat(hub.count("shipment_listing")).isEqualTo(hub.count("shipment")));
        assertThat(shop.get("/v1/shipments?status=DELIVERED").json().path("data"))
                .containsExactlyElementsOf(shop.get("/v1/shipments")
                        .json()
                        .path("data")
                        .valueStream()
                        .filter(each -> each.path("status").asString("").equals("DELIVERED"))
                        .toList());
        eventually(() -> assertThat(providers.sent()).containsOnlyOnce(phone(10) + ": parcel travelling"));
    }

    private static Stream<String> changedAnswers(Predicate<String> paths) {
        return facts.reads().stream()
                .filter(read -> paths.test(read.path()))
                .flatMap(read -> missing(
                        read.path(),
                        read.answer(),
                        callers.as(read.caller()).get(read.path()).json()));
    }

    /** Each value of the released answer that today's lacks, or has otherwise. */
    private static Stream<String> missing(String where, JsonNode then, JsonNode now) {
        if (then.isObject()) {
            return then.propertyStream()
                    .flatMap(
                            field -> missing(where + " " + field.getKey(), field.getValue(), now.path(field.getKey())));
        }
        if (then.isArray() && then.size() == now.size()) {
            return IntStream.range(0, then.size())
                    .boxed()
                    .flatMap(i -> missing(where + " " + i, then.get(i), now.path(i)));
        }
        return then.toString().equals(now.toString())
                ? Stream.of()
                : Stream.of(where + ": was " + then + ", is " + now);
    }

    private Sent sent(String name) {
        return new Sent(shop, value(name));
    }

    private static String value(String name) {
        assertThat(facts.values()).containsKey(name);
        return facts.values().get(name);
    }
}
