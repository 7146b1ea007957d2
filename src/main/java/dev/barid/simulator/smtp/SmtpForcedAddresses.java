package dev.barid.simulator.smtp;

import static dev.barid.simulator.core.message.ForcedRecipients.addressOf;

import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.ForcedRecipients;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The relay's replies to the e-mail addresses that force an outcome. */
final class SmtpForcedAddresses {
    static final Map<ForcedOutcome, String> FORCED = ForcedRecipients.addressesExcept(
            ForcedOutcome.OPTED_OUT,
            ForcedOutcome.SERVER_ERROR,
            ForcedOutcome.GATEWAY_TIMEOUT,
            ForcedOutcome.UNDELIVERED);

    private static final Map<String, SmtpRefusal> AT_RCPT = Map.of(
            addressOf(ForcedOutcome.INVALID_RECIPIENT), SmtpRefusal.NO_SUCH_MAILBOX,
            addressOf(ForcedOutcome.THROTTLED), SmtpRefusal.THROTTLED,
            addressOf(ForcedOutcome.UNAVAILABLE), SmtpRefusal.LOCAL_ERROR,
            addressOf(ForcedOutcome.ACCOUNT_INCIDENT), SmtpRefusal.BAD_SENDER);

    private static final Pattern ADDRESS = Pattern.compile("(?:\".{1,62}\"|[^\\s@]{1,64})@[^\\s@]+");
    private static final Pattern NAMES_A_REPLY = Pattern.compile(
            "(?<step>mail|rcpt|data)-(?<code>[45]\\d\\d)(?:-(?<enhanced>[45]\\.\\d{1,3}\\.\\d{1,3}))?(?:\\+\\w+)?@"
                    + Pattern.quote(ForcedRecipients.DOMAIN));

    private SmtpForcedAddresses() {}

    static @Nullable SmtpRefusal refusalAtMail(String sender) {
        return namedReply("mail", sender);
    }

    static @Nullable SmtpRefusal refusalAtRcpt(String recipient) {
        if (!ADDRESS.matcher(recipient).matches()) {
            return SmtpRefusal.BAD_RECIPIENT;
        }
        return AT_RCPT.containsKey(recipient) ? AT_RCPT.get(recipient) : namedReply("rcpt", recipient);
    }

    static @Nullable SmtpRefusal refusalAtDot(String recipient) {
        return recipient.equals(FORCED.get(ForcedOutcome.REFUSED)) ? SmtpRefusal.POLICY : namedReply("data", recipient);
    }

    private static @Nullable SmtpRefusal namedReply(String step, String address) {
        Matcher named = NAMES_A_REPLY.matcher(address);
        if (!named.matches() || !named.group("step").equals(step)) {
            return null;
        }
        String enhanced = named.group("enhanced") == null ? "" : named.group("enhanced") + " ";
        return new SmtpRefusal(Integer.parseInt(named.group("code")), enhanced + "Simulated refusal");
    }
}
