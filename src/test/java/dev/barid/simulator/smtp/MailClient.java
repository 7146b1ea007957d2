package dev.barid.simulator.smtp;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.barid.simulator.TestSimulator;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One Angus Mail connection to the simulator. */
public final class MailClient implements AutoCloseable {
    static final String SENDER = "hub@example.test";
    public static final String READER = "ada@example.test";

    private final Session session;
    private final Transport transport;

    public MailClient(TestSimulator simulator) throws MessagingException {
        this(simulator, TestSimulator.SMTP_PASSWORD, Map.of());
    }

    /** With no password there is no login. */
    public MailClient(TestSimulator simulator, @Nullable String password, Map<String, Object> extraSettings)
            throws MessagingException {
        var settings = new Properties();
        settings.setProperty("mail.smtp.localhost", "client.test");
        settings.setProperty("mail.from", SENDER);
        settings.setProperty("mail.smtp.timeout", "60000");
        settings.setProperty("mail.smtp.quitwait", "false");
        settings.putAll(extraSettings);
        session = Session.getInstance(settings);
        transport = session.getTransport("smtp");
        transport.connect(
                "127.0.0.1", simulator.smtpPort(), password == null ? null : TestSimulator.SMTP_USERNAME, password);
    }

    MimeMessage mailTo(String recipients) throws MessagingException {
        var mail = new MimeMessage(session);
        mail.setFrom(SENDER);
        mail.setRecipients(Message.RecipientType.TO, recipients);
        mail.setText("hi");
        return mail;
    }

    public void send(String recipients) throws MessagingException {
        send(mailTo(recipients));
    }

    void send(MimeMessage mail) throws MessagingException {
        transport.sendMessage(mail, mail.getAllRecipients());
    }

    /** Completes with the failure of the send, or with null. */
    public CompletableFuture<MessagingException> startSending(String recipient) {
        return CompletableFuture.supplyAsync(
                () -> catchThrowableOfType(MessagingException.class, () -> send(recipient)),
                task -> new Thread(task).start());
    }

    @Override
    public void close() {
        try {
            transport.close();
        } catch (MessagingException ignored) {
            // QUIT fails on a connection that the simulator has dropped.
        }
    }
}
