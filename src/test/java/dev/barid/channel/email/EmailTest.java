package dev.barid.channel.email;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.store.StoredMessage;
import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.barid.infra.alert.Alerts;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.simulator.sendgrid.SendGridSimulator;
import dev.barid.simulator.smtp.SimulatedBounce;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import dev.barid.webhook.WebhookReceiver;
import jakarta.mail.Flags;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.RouteController;
import org.apache.camel.support.ScheduledPollConsumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;

/** A hub of its own, where two tenants mail through SendGrid and the rest through a relay with a bounce mailbox. */
@Tag("own-hub")
class EmailTest {
    private static final String EMAIL = "sam@example.org";

    private static TestHub hub;
    private static GreenMail imap;
    private static GreenMailUser mailbox;
    private static SendGridSimulator sendGrid;

    private final Api bySendGrid = hub.as("shop");
    private final Api alsoBySendGrid = hub.as("other");
    private final Api bySmtp = hub.as("heavy");

    @BeforeAll
    static void start() {
        imap = new GreenMail(new ServerSetup(0, "127.0.0.1", "imap").dynamicPort());
        imap.start();
        mailbox = imap.setUser("bounces@shop.example", "p&ss+{{word}}");
        hub = new TestHub();
        new TestHome(hub.home)
                .with("providers/sendgrid.yaml", """
                        kind: sendgrid
                        base_url: "${SIMULATOR_URL}"
                        api_key: %s
                        verification_key: %s
                        from: hello@shop.example
                        serves: {tenants: [shop, other]}
                        priority: 0
                        """.formatted(
                                TestSimulator.SENDGRID_API_KEY, TestSimulator.SENDGRID_VERIFICATION_KEY))
                .with("providers/smtp.yaml", """
                        kind: smtp
                        host: 127.0.0.1
                        port: "${SIMULATOR_SMTP_PORT}"
                        security: none
                        from: hello@shop.example
                        bounces:
                          address: bounces@shop.example
                          host: 127.0.0.1
                          port: %d
                          security: none
                          password: "%s"
                          poll_every: 200ms
                          delete: true
                        """.formatted(imap.getImap().getPort(), mailbox.getPassword()))
                .with("providers/second-relay.yaml", """
                        kind: smtp
                        host: 127.0.0.1
                        port: "${SIMULATOR_SMTP_PORT}"
                        security: none
                        from: hello@shop.example
                        serves: {tenants: [duo]}
                        priority: 0
                        bounces: {address: returns@shop.example, host: 127.0.0.1, port: %d, security: none, password: p}
                        """.formatted(
                                imap.getImap().getPort()));
        imap.setUser("returns@shop.example", "p");
        hub.start();
        sendGrid = hub.simulator.sendGrid();
        sendGrid.postEventsTo(hub.url().resolve("/webhooks/sendgrid"));
    }

    @AfterAll
    static void stop() {
        hub.close();
        imap.stop();
    }

    @BeforeEach
    void startClean() throws Exception {
        sendGrid.reset();
        hub.reset();
        imap.purgeEmailFromAllMailboxes();
    }

    @AfterEach
    void noErrorWasLogged() {
        assertThat(hub.takeErrorsLogged()).isEmpty();
    }

    private static Sent letter(Api tenant, String to) {
        return tenant.sendCode("letter", "{'email': '" + to + "'}");
    }

    private static void post(String... events) {
        assertThat(sendGrid.postBatch(("[" + String.join(",", events) + "]").replace('\'', '"')))
                .isEqualTo(200);
        hub.settle();
    }

    private static void awaitEvents(Sent sent, String... types) {
        eventually(() -> {
            assertThat(sent.deliveries()).isNotEmpty();
            assertThat(sent.delivery()
                            .path("events")
                            .valueStream()
                            .map(event -> event.path("type").asString()))
                    .containsExactlyInAnyOrder(types);
        });
        hub.settle();
    }

    private static void optIn(Api tenant, String address) {
        hub.advance(Duration.ofMinutes(1));
        tenant.given(
                "POST",
                "/v1/consents",
                "{'email': '%s', 'channel': 'email', 'granted': true, 'source': 'form', 'given_at': '%s'}"
                        .formatted(address, hub.clock.instant()));
    }

    private static void arrives(byte[] source) throws Exception {
        mailbox.deliver(new MimeMessage(null, new ByteArrayInputStream(source)));
    }

    private static List<StoredMessage> inbox() throws Exception {
        return List.copyOf(
                imap.getManagers().getImapHostManager().getInbox(mailbox).getMessages());
    }

    private static MessageCall relayed() {
        return hub.simulator.smtp().calls().get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop", "heavy"})
    void aFileReachesTheProviderUnderItsName(String tenant) {
        Sent sent = hub.as(tenant).send("""
                {'notification_type': 'letter', 'recipients': [{'email': '%s'}],
                 'attachments': [{'filename': 'Rechnung März 請求書.pdf', 'content_type': 'application/pdf', 'content_base64': 'JVBERi0='}]}
                """.formatted(EMAIL));

        sent.await(tenant.equals("shop") ? "DELIVERED" : "PROVIDER_ACCEPTED");
        MessageCall call = tenant.equals("shop") ? sendGrid.calls().get(0) : relayed();
        assertThat(call.text()).startsWith("Leave at");
        assertThat(call.fields())
                .containsEntry("attachments.0.filename", "Rechnung März 請求書.pdf")
                .containsEntry("attachments.0.type", "application/pdf")
                .containsEntry("attachments.0.sha256", DigestUtils.sha256Hex("%PDF-"));
    }

    @ParameterizedTest
    @CsvSource({"open, read, READ", "machine-open, noted, DELIVERED"})
    void onlyAPersonsOpenIsAReadHoweverOftenItIsReported(String name, String type, String state) {
        sendGrid.setFaults(Faults.NONE.withReceipts(ReceiptMode.DOUBLED));

        Sent sent = letter(bySendGrid, name + "@simulator.test");

        awaitEvents(sent, "accepted", "delivered", type);
        sent.await(state);
    }

    @Test
    void anEventSettlesACallThatWentUnanswered() {
        sendGrid.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Sent sent = letter(bySendGrid, sendGrid.recipientFor(ForcedOutcome.ACCEPT_THEN_DROP))
                .await("UNKNOWN no_answer");

        sendGrid.releaseHeldReceipts();

        sent.await("DELIVERED");
        assertThat(sent.delivery().path("provider_message_id").asString())
                .isEqualTo(sendGrid.calls().get(0).messageId());
    }

    @ParameterizedTest
    @ValueSource(strings = {"spamreport@simulator.test", "unsubscribe@simulator.test"})
    void aComplaintLeavesItsMailDeliveredAndIsAnOptOutFromThatTenantUntilALaterOptIn(String address) {
        Sent first = letter(bySendGrid, address);
        awaitEvents(first, "accepted", "delivered", "noted");
        sendGrid.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));

        assertThat(first.states()).containsExactly("DELIVERED");
        letter(bySendGrid, address).await("SUPPRESSED opted_out");
        letter(alsoBySendGrid, address).await("PROVIDER_ACCEPTED");
        optIn(bySendGrid, address);
        letter(bySendGrid, address).await("PROVIDER_ACCEPTED");
    }

    @Test
    void aMailThatSendGridsListDropsIsSuppressedAndALoginCodeStillArrives() {
        String address = "opted-out@simulator.test";

        letter(bySendGrid, address).await("SUPPRESSED opted_out");
        letter(bySendGrid, address).await("SUPPRESSED opted_out");

        assertThat(sendGrid.calls()).hasSize(1);
        bySendGrid.sendCode("auth.otp", "{'email': '" + address + "'}").await("SUPPRESSED no_address", "DELIVERED");
    }

    @Test
    void aLateBounceThatNamesItsMessageFailsItAndSwitchesTheAddressOff() {
        Sent sent = letter(bySendGrid, EMAIL).await("DELIVERED");

        post("{'event': 'bounce', 'status': '5.1.1', 'sg_message_id': '%s.recvd-1'}"
                .formatted(sendGrid.calls().get(0).messageId()));

        sent.await("FAILED_PERMANENT invalid_address");
        letter(bySendGrid, EMAIL).await("SUPPRESSED endpoint_inactive");
    }

    @ParameterizedTest
    @CsvSource({"bounce, endpoint_inactive", "spamreport, opted_out"})
    void anAddressAloneAppliesToEveryTenantOfTheAccountAndItsCopyUndoesNoOptIn(String name, String reason) {
        String event =
                "{'event': '%s', 'status': '5.1.1', 'email': 'SAM@example.org', 'sg_event_id': 'e1'}".formatted(name);

        post(event);
        optIn(bySendGrid, EMAIL);
        post(event);

        letter(bySendGrid, EMAIL).await("DELIVERED");
        letter(alsoBySendGrid, EMAIL).await("SUPPRESSED " + reason);
        letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");
    }

    @Test
    void oddEventsAndOtherSystemsMailAreKeptQuietlyAndTheRestOfTheBatchCounts() {
        sendGrid.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Sent sent = letter(bySendGrid, EMAIL).await("PROVIDER_ACCEPTED");
        String attempt = sendGrid.calls().get(0).fields().get("personalizations.0.custom_args.barid_attempt");

        post(
                "7",
                "{'event': 'a\\u0000', 'sg_event_id': '\\ud800', 'sg_message_id': 'm.\\u0000'}",
                "{'event': 'account_status_change'}",
                "{'event': 'spamreport', 'email': '" + EMAIL + "', 'sg_message_id': 'theirs.filter1'}",
                "{'event': 'delivered', 'barid_attempt': '" + attempt + "', 'new': {'field': '\\u0000'}}");
        hub.advance(Duration.ofMinutes(1));
        hub.bean(WebhookReceiver.class).retryUnmatched();
        hub.bean(Alerts.class).save();

        sent.await("DELIVERED");
        assertThat(hub.count("unmatched_event WHERE retry_at IS NULL")).isEqualTo(4);
        assertThat(hub.count("consent")).isZero();
        assertThat(hub.alerts()).isEmpty();
    }

    @Test
    void aBounceFailsItsMailAndSwitchesTheAddressOffAndADelayDoesNeither() throws Exception {
        Sent sent = letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");

        arrives(SimulatedBounce.of(relayed(), "delayed", "4.4.1"));
        awaitEvents(sent, "accepted");
        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED");
        arrives(SimulatedBounce.of(relayed(), "failed", "5.1.1"));
        arrives(SimulatedBounce.of(relayed(), "failed", "5.1.1"));

        eventually(() -> assertThat(inbox()).isEmpty());
        awaitEvents(sent, "accepted", "failed");
        sent.await("FAILED_PERMANENT invalid_address");
        assertThat(sent.delivery().path("provider_message_id").asString())
                .isEqualTo(relayed().messageId());
        letter(bySmtp, EMAIL).await("SUPPRESSED endpoint_inactive");
    }

    /** One of the sample mails, about the mail that the relay took. */
    private static String sample(String name) throws Exception {
        return new ClassPathResource("mailbox/" + name + ".eml")
                .getContentAsString(UTF_8)
                .replace("TOKEN", relayed().fields().get("X-Barid-Token"));
    }

    @ParameterizedTest
    @CsvSource({
        "bounce-free-text,          invalid_address,     SUPPRESSED endpoint_inactive",
        "bounce-html,               invalid_address,     SUPPRESSED endpoint_inactive",
        "bounce-nested,             invalid_address,     SUPPRESSED endpoint_inactive",
        "bounce-rewritten-sender,   invalid_address,     SUPPRESSED endpoint_inactive",
        "bounce-blocklist,          rejected,            PROVIDER_ACCEPTED",
        "bounce-full-mailbox,       unreachable,         PROVIDER_ACCEPTED",
        "bounce-expired,            expired_at_provider, PROVIDER_ACCEPTED"
    })
    void aBounceIsReadInTheFormsThatServersWrite(String name, String reason, String nextMail) throws Exception {
        Sent sent = letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");

        arrives(sample(name).getBytes(UTF_8));

        sent.await("FAILED_PERMANENT " + reason);
        letter(bySmtp, EMAIL).await(nextMail);
    }

    @ParameterizedTest
    @ValueSource(strings = {"complaint", "complaint-redacted", "complaint-outlook"})
    void aComplaintOptsOutTheAddressOfItsMailWhoeverItNames(String name) throws Exception {
        Sent sent = letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");

        arrives(sample(name).getBytes(UTF_8));

        eventually(() -> assertThat(inbox()).isEmpty());
        hub.settle();
        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED");
        letter(bySmtp, EMAIL).await("SUPPRESSED opted_out");
        letter(bySmtp, "kim@example.org").await("PROVIDER_ACCEPTED");
    }

    @ParameterizedTest
    @CsvSource({"5.2.1, SUPPRESSED endpoint_inactive", "5.2.2, PROVIDER_ACCEPTED"})
    void aMailboxThatStaysDisabledEndsAsDeadAndAFullOneDoesNot(String status, String nextMail) throws Exception {
        for (int i = 0; i < 3; i++) {
            Sent sent = letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");
            arrives(SimulatedBounce.of(hub.simulator.smtp().calls().get(i), "failed", status));
            sent.await("FAILED_PERMANENT unreachable");
        }

        letter(bySmtp, EMAIL).await(nextMail);
    }

    private static Sent lettersToTwelve(Api tenant) {
        Sent sent = tenant.sendCode(
                "letter",
                IntStream.range(0, 12)
                        .mapToObj("{'email': 'reader%d@example.org'}"::formatted)
                        .toArray(String[]::new));
        sent.awaitAll("PROVIDER_ACCEPTED", 12);
        return sent;
    }

    private static void awaitPauseAndReplay(String account, MessageSimulator provider, Sent sent) {
        sent.awaitAll("DEAD_LETTER", 12);
        eventually(() -> assertThat(hub.alerts()).contains("account_paused " + account));
        assertThat(provider.calls()).as("none goes out again unasked").hasSize(12);
        provider.setFaults(Faults.NONE);
        hub.admin().given("POST", "/admin/v1/dead-letters/replay", "{'filter': {}}");
    }

    @Test
    void aRunOfBouncesForABlocklistPausesAndCanBeReplayed() throws Exception {
        Sent sent = lettersToTwelve(bySmtp);

        for (MessageCall call : hub.simulator.smtp().calls()) {
            arrives(SimulatedBounce.of(call, "failed", "5.7.1"));
        }

        awaitPauseAndReplay("smtp", hub.simulator.smtp(), sent);

        // A relay confirms nothing, so the pause ends once a probe has not bounced for two minutes.
        for (int probe = 1; probe <= 5; probe++) {
            assertThat(hub.count("hold")).isOne();
            hub.advance(Duration.ofSeconds(30));
            sent.awaitAll("PROVIDER_ACCEPTED", probe < 5 ? probe : 12);
        }
        assertThat(hub.simulator.smtp().calls()).hasSize(24);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'event': 'bounce', 'type': 'blocked', 'status': '5.7.1'", "'event': 'dropped', 'reason': 'New'"
            })
    void aRunInSendGridsEventsPausesAndCanBeReplayed(String event) {
        sendGrid.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Sent sent = lettersToTwelve(bySendGrid);
        // Else the replayed mails would fail over to it.
        hub.admin().given("POST", "/admin/v1/providers/smtp/pause", "");

        // The mails of one call share their message id, so an event names its attempt.
        post(sendGrid.calls().stream()
                .map(call -> "{%s, 'sg_message_id': '%s.recvd-1', 'barid_attempt': '%s'}"
                        .formatted(
                                event,
                                call.messageId(),
                                call.fields().get("personalizations.0.custom_args.barid_attempt")))
                .toArray(String[]::new));

        awaitPauseAndReplay("sendgrid", sendGrid, sent);

        hub.advance(Duration.ofSeconds(5));
        sent.awaitAll("DELIVERED", 12);
        assertThat(sendGrid.calls()).hasSize(24);
    }

    @Test
    void aMailboxThatCannotBeReadRaisesAnAlert() throws Exception {
        String password = mailbox.getPassword();
        mailbox.setPassword("changed");
        try {
            // A connection that is logged in would outlive the password.
            RouteController routes = hub.bean(CamelContext.class).getRouteController();
            routes.stopRoute("bounces.smtp");
            routes.startRoute("bounces.smtp");

            eventually(() -> assertThat(hub.alerts()).contains("upkeep_failed bounces of smtp"));
        } finally {
            mailbox.setPassword(password);
            awaitAWholePoll();
        }
    }

    @Test
    void aComplaintCountsInTheMailboxOfAnotherAccount() throws Exception {
        Api bySecondRelay = hub.as("duo");
        letter(bySecondRelay, EMAIL).await("PROVIDER_ACCEPTED");
        assertThat(relayed().fields().get("envelope-from")).startsWith("returns+");

        arrives(sample("complaint").getBytes(UTF_8));

        eventually(() -> assertThat(inbox()).isEmpty());
        hub.settle();
        letter(bySecondRelay, EMAIL).await("SUPPRESSED opted_out");
    }

    @Test
    void autoRepliesDelayWarningsOtherFeedbackAndForgedReportsChangeNothing() throws Exception {
        Sent sent = letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");
        List<String> mails = new ArrayList<>(List.of(
                sample("auto-reply"),
                sample("auto-reply").replace("From: sam@", "From: postmaster@"),
                sample("delay-warning"),
                sample("complaint").replace("Type: abuse", "Type: auth-failure"),
                sample("complaint").replace("Type: abuse", "Type: not-spam")));
        for (String name : List.of("bounce-free-text", "complaint", "complaint-redacted", "complaint-outlook")) {
            mails.add(sample(name).replaceAll("([a-z2-7]{32})[a-z2-7]{16}", "$1" + "a".repeat(16)));
        }

        for (String mail : mails) {
            arrives(mail.getBytes(UTF_8));
        }

        eventually(() -> assertThat(inbox()).hasSameSizeAs(mails).allMatch(mail -> mail.isSet(Flags.Flag.SEEN)));
        hub.settle();
        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED");
        letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");
    }

    @Test
    void aForgeryAndAnyOtherMailAreMarkedAsReadAndChangeNothing() throws Exception {
        Sent sent = letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");
        String genuine = new String(SimulatedBounce.of(relayed(), "failed", "5.1.1"), UTF_8);

        arrives(genuine.replaceFirst("[a-z2-7]{16}@shop", "aaaaaaaaaaaaaaaa@shop")
                .getBytes(UTF_8));
        arrives("From: a@example.org\r\nContent-Type: text/plain; charset=none\r\n\r\nHello".getBytes(UTF_8));
        arrives(
                "From: a@example.org\r\ndelete: true\r\nCamelMailDelete: true\r\nCamelBeanMethodName: toString\r\n\r\nHello"
                        .getBytes(UTF_8));

        eventually(() -> assertThat(inbox())
                .hasSize(3)
                .allMatch(mail -> mail.isSet(Flags.Flag.SEEN) && !mail.isSet(Flags.Flag.DELETED)));
        assertThat(hub.count("delivery_event") + hub.count("unmatched_event")).isZero();
        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED");
    }

    @Test
    void aBounceStaysUnreadUntilItsEventIsCommitted() throws Exception {
        Sent sent = letter(bySmtp, EMAIL).await("PROVIDER_ACCEPTED");
        hub.jdbc()
                .sql("ALTER TABLE delivery_event ADD CONSTRAINT refuses_all CHECK (attempt < 0)")
                .update();
        try {
            arrives(SimulatedBounce.of(relayed(), "failed", "5.2.2"));
            // Mails are taken in order, so the report has been tried once this one is read.
            arrives("From: a@example.org\r\n\r\nHello".getBytes(UTF_8));

            eventually(() -> assertThat(inbox())
                    .extracting(mail -> mail.isSet(Flags.Flag.SEEN))
                    .containsExactly(false, true));
        } finally {
            hub.jdbc()
                    .sql("ALTER TABLE delivery_event DROP CONSTRAINT refuses_all")
                    .update();
        }

        sent.await("FAILED_PERMANENT unreachable");
        assertThat(hub.takeErrorsLogged()).containsOnly("Route bounces.smtp failed");
    }

    @Test
    void aPausedHubLeavesTheMailboxAlone() throws Exception {
        hub.admin().given("POST", "/admin/v1/hub/pause", "");
        awaitAWholePoll();
        arrives("Subject: Away\r\n\r\nBack on Monday".getBytes(UTF_8));
        awaitAWholePoll();
        assertThat(inbox()).singleElement().matches(mail -> !mail.isSet(Flags.Flag.SEEN));

        hub.admin().given("POST", "/admin/v1/hub/resume", "");

        eventually(() -> assertThat(inbox()).allMatch(mail -> mail.isSet(Flags.Flag.SEEN)));
    }

    private static void awaitAWholePoll() {
        var polls = (ScheduledPollConsumer)
                hub.bean(CamelContext.class).getRoute("bounces.smtp").getConsumer();
        long before = polls.getCounter();
        eventually(() -> assertThat(polls.getCounter()).isGreaterThan(before + 1));
    }
}
