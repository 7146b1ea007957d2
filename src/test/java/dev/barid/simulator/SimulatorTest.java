package dev.barid.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.smtp.MailClient;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class SimulatorTest extends SimulatorFixture {
    @Test
    void aTakenPortIsABindException() {
        assertThatThrownBy(
                        () -> TestSimulator.start(simulator.url().getPort(), 0).close())
                .isInstanceOf(BindException.class);
        assertThatThrownBy(() -> TestSimulator.start(0, simulator.smtpPort()).close())
                .isInstanceOf(BindException.class);
    }

    @Test
    void closingCutsOffCallsThatHangOrWait() throws MessagingException {
        smtp.setFaults(Faults.NONE.withLatency(Duration.ofHours(1)));
        try (var client = new MailClient(simulator)) {
            var mailFailure = client.startSending(MailClient.READER);
            var sms = startSms(twilio.recipientFor(ForcedOutcome.ACCEPT_THEN_HANG));
            soon().until(() -> smtp.calls().size() == 1 && twilio.calls().size() == 1);

            simulator.close();

            assertThat(mailFailure.join()).hasMessage("[EOF]");
            assertThatThrownBy(sms::join).hasCauseExactlyInstanceOf(IOException.class);
        }
    }

    @Test
    void startTlsIsOfferedOnlyWithACertificate(@TempDir Path directory) throws Exception {
        SSLContext tls = LoopbackCertificate.createIn(directory);
        Map<String, Object> tlsOnly =
                Map.of("mail.smtp.starttls.required", "true", "mail.smtp.ssl.socketFactory", tls.getSocketFactory());

        assertThatThrownBy(() -> new MailClient(simulator, TestSimulator.SMTP_PASSWORD, tlsOnly).close())
                .hasMessageContaining("STARTTLS");
        try (var secure = TestSimulator.start(0, 0, clock, tls);
                var client = new MailClient(secure, TestSimulator.SMTP_PASSWORD, tlsOnly)) {
            client.send(MailClient.READER);
            assertThat(secure.smtp().calls()).extracting(MessageCall::accepted).containsExactly(true);
        }
    }

    @Test
    void evenADebugLogHoldsNoAddress() throws MessagingException {
        var root = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        var log = new ListAppender<ILoggingEvent>();
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        root.addAppender(log);
        Level usualLevel = root.getLevel();
        root.setLevel(Level.DEBUG);
        try (var client = new MailClient(simulator)) {
            client.send(MailClient.READER);
            sendSms(TO);
        } finally {
            root.setLevel(usualLevel);
            root.detachAppender(log);
        }

        // The mail client in this test has a dialogue log of its own.
        assertThat(log.list)
                .filteredOn(event -> !event.getLoggerName().startsWith("org.eclipse.angus.mail.smtp"))
                .extracting(ILoggingEvent::getFormattedMessage)
                .noneMatch(line -> line.contains(MailClient.READER) || line.contains(TO));
    }

    @Test
    void callsOnOneHttpConnectionCountAsOneConnection() {
        sendSms(TO);
        sendSms(TO);

        assertThat(twilio.connections()).isEqualTo(1);
    }

    @Test
    void theCallLogKeepsOnlyTheNewestCalls() {
        var log = new CallLog<>(MessageCall::at);

        for (int i = 0; i <= CallLog.CAPACITY; i++) {
            log.add(new MessageCall(Instant.ofEpochSecond(i), FROM, TO, null, "hi", null, Map.of(), 201, true, null));
        }

        List<MessageCall> kept = log.matching(call -> true);
        assertThat(kept.size()).isEqualTo(CallLog.CAPACITY);
        assertThat(kept.get(0).at()).isEqualTo(Instant.ofEpochSecond(1));
    }
}
