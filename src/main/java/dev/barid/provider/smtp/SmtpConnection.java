package dev.barid.provider.smtp;

import static java.util.Objects.requireNonNullElse;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.support.oauth.AccessToken;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** A connection that remembers how far a dialogue got and how it was refused, as the library's exceptions do not. */
final class SmtpConnection extends SMTPTransport {
    static final String EHLO_NAME = "mail.smtp.localhost";

    private static final Logger LOG = LoggerFactory.getLogger(SmtpConnection.class);
    private static final Pattern FULL_NAME =
            Pattern.compile("(?i)(?!localhost).+\\.(?!(local|localdomain|internal)$)[a-z][a-z0-9-]+");

    private final String sendersDomain;
    private final @Nullable AccessToken token;
    private SmtpReplies.Stage stage = SmtpReplies.Stage.SESSION;
    private @Nullable CallOutcome refusal;
    private boolean lastReplyWasOk;
    private boolean retired;
    private boolean tokenRefused;

    /** @param token to log in with, in place of a password */
    SmtpConnection(Session session, String sendersDomain, @Nullable AccessToken token) {
        super(session, null);
        this.token = token;
        this.sendersDomain = sendersDomain;
    }

    @Override
    public synchronized String getLocalHost() {
        String chosen = session.getProperty(EHLO_NAME);
        return chosen != null ? chosen : helloName(String.valueOf(super.getLocalHost()), sendersDomain);
    }

    /** Google's relay refuses a greeting with a name such as {@code localhost} or a container's. */
    static String helloName(String machine, String sendersDomain) {
        return FULL_NAME.matcher(machine).matches() ? machine : sendersDomain;
    }

    /** @throws CallFailedException if connecting, TLS or the login fails */
    void open(SmtpProvider.Settings settings) throws CallFailedException {
        try {
            MailCredentials login = settings.login();
            if (login == null) {
                connect(settings.host(), settings.port(), null, null);
            } else {
                connect(
                        settings.host(),
                        settings.port(),
                        login.username(),
                        token == null ? login.password().value() : token.value());
            }
        } catch (MessagingException e) {
            throw new CallFailedException(sessionFailure(e));
        }
    }

    private CallOutcome.Failed sessionFailure(MessagingException e) {
        int lastCode = getLastReturnCode();
        // Google explains a refusal in a challenge, at which the library gives up.
        tokenRefused =
                token != null && e instanceof AuthenticationFailedException && (lastCode == 334 || lastCode >= 500);
        if (tokenRefused && lastCode == 334) {
            return Failure.ACCOUNT_INCIDENT.outcome("token_refused");
        }
        if (lastCode >= 400 && refusal instanceof CallOutcome.Failed failed) {
            return failed;
        }
        if (NestedExceptionUtils.getRootCause(e) instanceof GeneralSecurityException) {
            return Failure.ACCOUNT_INCIDENT.outcome("bad_certificate");
        }
        // The library gave up after a good reply: the relay offers no STARTTLS, or no supported login.
        return lastCode == 250 && e.getCause() == null
                ? Failure.ACCOUNT_INCIDENT.outcome("no_starttls_or_login")
                : Failure.UNAVAILABLE.outcome("no_connection");
    }

    boolean wasTokenRefused() {
        return tokenRefused;
    }

    boolean loggedInWith(AccessToken current) {
        return current.equals(token);
    }

    void retire() {
        retired = true;
    }

    boolean isRetired() {
        return retired;
    }

    CallOutcome submit(OutgoingMail message) {
        stage = SmtpReplies.Stage.SENDER;
        refusal = null;
        if (supportsExtension("DSN")) {
            message.askForReports();
        }
        try {
            sendMessage(message, new Address[] {message.recipient()});
            var accepted = new CallOutcome.Accepted(message.getMessageID());
            sendCopies(message);
            return accepted;
        } catch (MessagingException e) {
            // The library follows a refusal with RSET. Some relays hang up instead of answering that.
            retired |= !lastReplyWasOk;
            return requireNonNullElse(refusal, SmtpReplies.broken(stage));
        }
    }

    /** In a transaction of their own, so that no answer about a copy can be taken for one about the recipient. */
    private void sendCopies(OutgoingMail message) {
        List<InternetAddress> copies = message.turnToCopies();
        try {
            if (!copies.isEmpty()) {
                sendMessage(message, copies.toArray(Address[]::new));
            }
        } catch (MessagingException e) {
            retired = true;
            LOG.warn("The relay did not take every copy of a mail: {}", requireNonNullElse(refusal, "no answer"));
        }
    }

    @Override
    protected void rcptTo() throws MessagingException {
        stage = SmtpReplies.Stage.RECIPIENT;
        super.rcptTo();
        stage = SmtpReplies.Stage.CONTENT;
    }

    @Override
    protected void finishData() throws IOException, MessagingException {
        stage = SmtpReplies.Stage.FINAL_DOT;
        super.finishData();
    }

    @Override
    protected int readServerResponse() throws MessagingException {
        int code = super.readServerResponse();
        lastReplyWasOk = code == 250;
        // Within a transaction only the first refusal counts, as later replies answer the library's own RSET.
        if (code >= 400 && code < 600 && (refusal == null || stage == SmtpReplies.Stage.SESSION)) {
            refusal = SmtpReplies.refused(stage, code, getLastServerResponse());
        }
        if (stage == SmtpReplies.Stage.FINAL_DOT && refusal == null && code != 250) {
            refusal = SmtpReplies.broken(stage);
        }
        return code;
    }
}
