package dev.barid.simulator.smtp;

import dev.barid.simulator.core.faults.Faults;
import org.jspecify.annotations.Nullable;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.RejectException;

/** A 4xx or 5xx reply. */
record SmtpRefusal(int code, String text) {
    static final SmtpRefusal THROTTLED = new SmtpRefusal(421, "4.7.0 Too many messages, closing the connection");
    static final SmtpRefusal LOCAL_ERROR = new SmtpRefusal(451, "4.3.0 Local error, try again later");
    static final SmtpRefusal LOGIN_REVOKED = new SmtpRefusal(530, "5.7.0 This login is no longer valid");
    static final SmtpRefusal NO_SUCH_MAILBOX = new SmtpRefusal(550, "5.1.1 No such mailbox");
    static final SmtpRefusal TOO_BIG = new SmtpRefusal(552, "5.3.4 The message is too big");
    static final SmtpRefusal BAD_RECIPIENT = new SmtpRefusal(553, "5.1.3 The recipient is not an address");
    static final SmtpRefusal BAD_SENDER = new SmtpRefusal(553, "5.1.8 The sender's domain is not accepted");
    static final SmtpRefusal UNREADABLE = new SmtpRefusal(554, "5.6.0 The content cannot be read");
    static final SmtpRefusal POLICY = new SmtpRefusal(554, "5.7.1 Refused by policy");

    static @Nullable SmtpRefusal askedForBy(Faults faults) {
        String reply = faults.errorCode();
        return reply == null || faults.errorNumber() != null
                ? null
                : new SmtpRefusal(Integer.parseInt(reply.substring(0, 3)), reply.substring(4));
    }

    /** A 421 announces that the server closes the connection. */
    boolean closesConnection() {
        return code == 421;
    }

    RejectException toException() {
        return closesConnection() ? new DropConnectionException(code, text) : new RejectException(code, text);
    }
}
