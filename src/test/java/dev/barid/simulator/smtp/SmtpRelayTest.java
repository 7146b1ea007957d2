package dev.barid.simulator.smtp;

import static dev.barid.simulator.smtp.MailClient.READER;
import static dev.barid.simulator.smtp.MailClient.SENDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.util.Map;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmtpRelayTest extends SimulatorFixture {
    private MailClient client;

    @BeforeEach
    void connect() throws MessagingException {
        client = new MailClient(simulator);
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    @Test
    void anAcceptedMailIsLoggedAsItsReaderWouldSeeIt() throws MessagingException {
        MimeMessage mail = client.mailTo(READER);
        mail.setSubject("Grüße ".repeat(20).strip(), "UTF-8");
        mail.setHeader("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
        mail.setContent(new MimeMultipart("alternative", part("plain", "Grüße\n.\nbye"), part("html", "<p>Grüße</p>")));

        client.send(mail);

        MessageCall call = smtp.calls().get(0);
        assertThat(call)
                .isEqualTo(new MessageCall(
                        START,
                        SENDER,
                        READER,
                        mail.getSubject(),
                        "Grüße\n.\nbye",
                        "<p>Grüße</p>",
                        call.fields(),
                        250,
                        true,
                        mail.getMessageID()));
        assertThat(call.fields())
                .containsEntry("envelope-from", SENDER)
                .containsEntry("list-unsubscribe-post", "List-Unsubscribe=One-Click");
    }

    @Test
    void oneConnectionCarriesManyMessagesAndOutlivesRefusals() throws MessagingException {
        client.send(READER);
        failureOfSendingTo(smtp.recipientFor(ForcedOutcome.INVALID_RECIPIENT));
        failureOfSendingTo(smtp.recipientFor(ForcedOutcome.REFUSED));
        client.send(READER);

        assertThat(smtp.calls())
                .extracting(MessageCall::status, MessageCall::text)
                .containsExactly(tuple(250, "hi"), tuple(550, ""), tuple(554, "hi"), tuple(250, "hi"));
        assertThat(smtp.connections()).isEqualTo(1);
    }

    @Test
    void eachRecipientIsACall() throws MessagingException {
        client.send("a@example.test, b@example.test");

        assertThat(smtp.calls()).extracting(MessageCall::to).containsExactly("a@example.test", "b@example.test");
    }

    @ParameterizedTest
    @CsvSource({
        "invalid-recipient@simulator.test, 550 5.1.1",
        "throttled@simulator.test, 421 4.7.0",
        "unavailable@simulator.test, 451 4.3.0",
        "account-incident@simulator.test, 553 5.1.8",
        "rcpt-452-4.2.2@simulator.test, 452 4.2.2",
        "rcpt-550@simulator.test, 550 Simulated",
        "no-domain, 553 5.1.3"
    })
    void someRecipientsAreRefusedAtRcpt(String to, String reply) {
        MessagingException failure = failureOfSendingTo(to);

        assertThat(failure.getNextException())
                .isInstanceOf(SMTPAddressFailedException.class)
                .hasMessageStartingWith(reply);
        assertThat(smtp.callsTo(to))
                .extracting(MessageCall::status, MessageCall::accepted)
                .containsExactly(tuple(Integer.parseInt(reply.substring(0, 3)), false));
    }

    @ParameterizedTest
    @CsvSource({"refused@simulator.test, 554 5.7.1", "data-451-4.4.5@simulator.test, 451 4.4.5"})
    void someRecipientsAreRefusedAtTheFinalDot(String to, String reply) {
        var failure = (SMTPSendFailedException) failureOfSendingTo(to);

        assertThat(failure.getCommand()).isEqualTo(".");
        assertThat(failure).hasMessageStartingWith(reply);
    }

    @Test
    void aSenderCanNameTheReplyToMailFrom() throws MessagingException {
        MimeMessage mail = client.mailTo(READER);
        mail.setFrom("mail-553-5.1.8@simulator.test");

        assertThatThrownBy(() -> client.send(mail)).hasMessageStartingWith("553 5.1.8");
        assertThat(smtp.calls())
                .extracting(MessageCall::to, MessageCall::status)
                .containsExactly(tuple("", 553));
    }

    @Test
    void aMailOverTheSizeLimitIsRefusedAndTheNextGoesThrough() throws MessagingException {
        MimeMessage mail = client.mailTo(READER);
        mail.setText(("a".repeat(510) + "\r\n").repeat(SmtpSimulator.MAX_MESSAGE_BYTES / 512));

        assertThatThrownBy(() -> client.send(mail)).hasMessageStartingWith("552 5.3.4");
        client.send(READER);

        assertThat(smtp.calls()).extracting(MessageCall::status).containsExactly(552, 250);
    }

    @Test
    void aDroppedMailWasAcceptedThoughNoReplyCame() {
        var failure = (SMTPSendFailedException) failureOfSendingTo(smtp.recipientFor(ForcedOutcome.ACCEPT_THEN_DROP));

        assertThat(failure.getReturnCode()).isEqualTo(-1);
        assertThat(smtp.calls())
                .extracting(MessageCall::status, MessageCall::accepted)
                .containsExactly(tuple(0, true));
    }

    @Test
    void aHangingMailIsAcceptedAndWaitsUntilAReset() {
        var failure = client.startSending(smtp.recipientFor(ForcedOutcome.ACCEPT_THEN_HANG));
        soon().untilAsserted(() -> assertThat(smtp.calls())
                .extracting(MessageCall::status, MessageCall::accepted)
                .containsExactly(tuple(0, true)));
        assertThat(failure).isNotDone();

        smtp.reset();

        assertThat(((SMTPSendFailedException) failure.join()).getReturnCode()).isEqualTo(-1);
    }

    @Test
    void overTheRateLimitTheRelaySays421AndHangsUp() throws MessagingException {
        smtp.setFaults(Faults.NONE.withRateLimit(1));
        client.send(READER);

        assertThat(failureOfSendingTo(READER).getNextException()).hasMessageStartingWith("421 4.7.0");
        assertThatThrownBy(() -> client.send(READER))
                .isInstanceOfAny(MessagingException.class, IllegalStateException.class);
        assertThat(smtp.calls()).extracting(MessageCall::status).containsExactly(250, 421);
    }

    @Test
    void anOutageIsA451() {
        smtp.setFaults(Faults.NONE.withServerError(503));

        assertThat(failureOfSendingTo(READER).getNextException()).hasMessageStartingWith("451 4.3.0");
    }

    @Test
    void aRefusedLoginStopsNewConnectionsAndOpenOnes() {
        smtp.setFaults(Faults.NONE.withRefusedLogin(true));

        assertThatThrownBy(() -> new MailClient(simulator).close()).hasMessageStartingWith("535 5.7.8");
        assertThat(failureOfSendingTo(READER)).hasMessageStartingWith("530 5.7.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAIN", "LOGIN"})
    void eachMechanismTakesTheRightPasswordAndNoOther(String mechanism) throws MessagingException {
        Map<String, Object> settings = Map.of("mail.smtp.auth.mechanisms", mechanism);
        new MailClient(simulator, TestSimulator.SMTP_PASSWORD, settings).close();

        assertThatThrownBy(() -> new MailClient(simulator, "wrong", settings).close())
                .isInstanceOf(AuthenticationFailedException.class)
                .hasMessageStartingWith("535 5.7.8");
    }

    @Test
    void aLoginIsOptional() throws MessagingException {
        try (var anonymous = new MailClient(simulator, null, Map.of())) {
            anonymous.send(READER);
        }

        assertThat(smtp.calls()).extracting(MessageCall::accepted).containsExactly(true);
    }

    @ParameterizedTest
    @EnumSource(names = {"OPTED_OUT", "SERVER_ERROR", "GATEWAY_TIMEOUT", "UNDELIVERED"})
    void anOutcomeThatSmtpLacksHasNoRecipient(ForcedOutcome outcome) {
        assertThat(smtp.canForce(outcome)).isFalse();
        assertThatIllegalArgumentException().isThrownBy(() -> smtp.recipientFor(outcome));
    }

    private MessagingException failureOfSendingTo(String to) {
        return catchThrowableOfType(MessagingException.class, () -> client.send(to));
    }

    private static MimeBodyPart part(String subtype, String text) throws MessagingException {
        var part = new MimeBodyPart();
        part.setText(text, "UTF-8", subtype);
        return part;
    }
}
