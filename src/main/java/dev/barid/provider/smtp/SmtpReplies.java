package dev.barid.provider.smtp;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import dev.barid.provider.support.email.BounceCause;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Classifies SMTP replies. The stage of the dialogue matters as much as the code. */
final class SmtpReplies {
    private static final Pattern ENHANCED_CODE = Pattern.compile("\\d{3}[ -]([45]\\.\\d{1,3}\\.\\d{1,3})\\b");

    /** The sender's address and domain; Gmail's and Microsoft's sending quotas; Microsoft's "send as" refusal. */
    private static final Set<String> ABOUT_SENDER = Set.of("5.1.7", "5.1.8", "5.4.5", "5.2.0", "5.2.252");

    static final ErrorCodes OWN_CODES = ErrorCodes.NONE
            .explaining("token_refused", "rejected the access token", "Check oauth in {file}, and reload.")
            .explaining(
                    "no_starttls_or_login",
                    "does not offer the encryption or the login that the account needs",
                    "Check security, port and username in {file}, and reload.")
            .explaining("malformed_message", "was not given the mail, as it could not be written");

    enum Stage {
        /** Connecting, the greeting, TLS and the login. */
        SESSION,
        SENDER,
        RECIPIENT,
        CONTENT,
        /** From here on the relay may have taken the message. */
        FINAL_DOT
    }

    private SmtpReplies() {}

    /** The outcome of a dialogue that broke off, or got a reply that SMTP does not define. */
    static CallOutcome broken(Stage stage) {
        return stage == Stage.FINAL_DOT
                ? Failure.NO_ANSWER.outcome("no_answer")
                : Failure.UNAVAILABLE.outcome("no_connection");
    }

    static CallOutcome refused(Stage stage, int code, String reply) {
        Matcher found = ENHANCED_CODE.matcher(reply);
        String enhanced = found.lookingAt() ? found.group(1) : "";
        ErrorClass errorClass = code < 500 ? temporary(stage, code, enhanced) : permanent(stage, code, enhanced, reply);
        return errorClass.outcome((code + " " + enhanced).strip());
    }

    private static ErrorClass temporary(Stage stage, int code, String enhanced) {
        // 4.3.x is the relay's own problem. Any other reply to a recipient is about that recipient, as in greylisting.
        boolean oneRecipient = stage == Stage.RECIPIENT && code != 421 && !enhanced.startsWith("4.3.");
        if (code == 421 || enhanced.startsWith("4.7.") || enhanced.equals("4.4.5")) {
            return oneRecipient ? Failure.SENDER_THROTTLED : Failure.THROTTLED;
        }
        // Amazon SES throttles with a bare 454, and Microsoft with a 432. In a login, both are about the login.
        if (stage != Stage.SESSION && (code == 432 || (code == 454 && enhanced.isEmpty()))) {
            return Failure.THROTTLED;
        }
        if (enhanced.equals("4.4.7")) {
            return Refusal.EXPIRED_AT_PROVIDER;
        }
        return oneRecipient ? Failure.DEFERRED : Failure.UNAVAILABLE;
    }

    private static ErrorClass permanent(Stage stage, int code, String enhanced, String reply) {
        if (stage == Stage.SESSION || code == 530 || code == 535) {
            return Failure.ACCOUNT_INCIDENT;
        }
        if (ABOUT_SENDER.contains(enhanced) || (stage == Stage.SENDER && code != 552)) {
            return Failure.SENDER_INCIDENT;
        }
        if (enhanced.equals("5.5.3")) {
            // Too many recipients, which RFC 5321 tells clients to take as temporary.
            return Failure.DEFERRED;
        }
        BounceCause cause = BounceCause.of(enhanced, reply);
        // A relay also calls the sender's own mailbox "full" or "suspended", so those words count only with a code.
        boolean aboutRecipient = cause == BounceCause.NO_MAILBOX
                || cause == BounceCause.EXPIRED
                || (stage == Stage.RECIPIENT && enhanced.startsWith("5.2."));
        return aboutRecipient ? cause.refusal() : Refusal.REJECTED;
    }
}
