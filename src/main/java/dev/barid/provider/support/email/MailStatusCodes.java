package dev.barid.provider.support.email;

import dev.barid.provider.spi.Explanation;
import dev.barid.provider.support.ErrorCodes;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains a mail server's reply, such as {@code 550 5.1.1}, by RFC 3463's status code or else RFC 5321's reply code. */
public final class MailStatusCodes {
    private static final String CHECK_LOGIN = "Check username and password in {file}, and reload.";
    private static final String CHECK_SENDER = "Check from in {file}, and that the server lets this login send as it.";
    private static final String CHECK_DNS = "Check the SPF, DKIM and DMARC records of the sender's domain.";
    private static final Pattern REPLY = Pattern.compile("(\\d{3})? ?(?:[45]\\.(\\d{1,3}\\.\\d{1,3}))?");

    /** By subject and detail. The digit before them only says whether the failure is for good. */
    private static final ErrorCodes STATUSES = ErrorCodes.NONE
            .explaining("1.1", "says that the mailbox does not exist")
            .explaining("1.2", "says that the recipient's domain does not exist or takes no mail")
            .explaining("1.3", "says that the recipient's address is malformed")
            .explaining("1.6", "says that the mailbox has moved")
            .explaining("1.7", "says that the sender's address is malformed", CHECK_SENDER)
            .explaining("1.8", "does not accept the sender's domain", CHECK_SENDER)
            .explaining("1.10", "found no mailbox or mail server for the recipient")
            .explaining("2.1", "says that the mailbox is disabled or takes no mail for now")
            .explaining("2.2", "says that the mailbox is full")
            .explaining("2.3", "says that the mail is too large for the mailbox")
            .explaining("2.252", "does not let this login send as that sender", CHECK_SENDER)
            .explaining("3.0", "says that the mail system has a fault")
            .explaining("3.1", "says that the mail system is full")
            .explaining("3.2", "says that the mail system takes no mail for now")
            .explaining("3.4", "refused the mail as too large")
            .explaining("4.1", "says that the recipient's server did not answer, or refused the address")
            .explaining("4.2", "says that the connection broke off")
            .explaining("4.4", "found no route to the recipient's domain")
            .explaining(
                    "4.5",
                    "says that the mail system is congested, or a sending quota is used up",
                    "If this lasts, lower the limits in {file}.")
            .explaining("4.6", "found the mail going round in a loop")
            .explaining("4.7", "ran out of time to deliver the mail")
            .explaining("5.3", "refused the mail for too many recipients")
            .explaining("6.0", "refused the mail's content")
            .explaining(
                    "7.1",
                    "says that a policy forbids this mail, such as a blocklist or a ban on relaying",
                    "Check the sender's reputation, and that the server lets this login relay.")
            .explaining("7.8", "rejected the credentials", CHECK_LOGIN)
            .explaining("7.9", "wants a stronger kind of login, such as an app password or OAuth", CHECK_LOGIN)
            .explaining("7.23", "says that the mail failed its SPF check", CHECK_DNS)
            .explaining("7.25", "says that the sending server's address has no reverse DNS")
            .explaining("7.26", "says that the mail is not authenticated", CHECK_DNS)
            .explaining("7.28", "says that the sender's mail comes too fast", "Lower limits.rate in {file}.");

    private static final ErrorCodes REPLIES = ErrorCodes.NONE
            .explaining(
                    421,
                    "is unavailable or busy, and closed the connection",
                    "If this lasts, lower limits.rate or limits.in_flight in {file}.")
            .explaining(432, "wants fewer connections, or a change of password")
            .explaining(450, "says that the mailbox is unavailable for now")
            .explaining(451, "could not process the mail for now")
            .explaining(452, "has no room for the mail for now")
            .explaining(454, "could not log the hub in for now, or is throttling it")
            .explaining(501, "refused an address or another value as malformed")
            .explaining(
                    530,
                    "wants a login or a secure connection first",
                    "Check security, username and password in {file}, and reload.")
            .explaining(534, "wants a stronger kind of login", CHECK_LOGIN)
            .explaining(535, "rejected the credentials", CHECK_LOGIN)
            .explaining(550, "refused the mail, for its mailbox or by a policy")
            .explaining(551, "does not serve that recipient")
            .explaining(552, "says that the mail is too large, or the mailbox is full")
            .explaining(553, "does not allow that address")
            .explaining(554, "refused the mail or the connection");

    private MailStatusCodes() {}

    public static Optional<Explanation> explain(String code) {
        Matcher reply = REPLY.matcher(code);
        if (!reply.matches()) {
            return Optional.empty();
        }
        return Optional.ofNullable(reply.group(2))
                .flatMap(STATUSES::explain)
                .or(() -> Optional.ofNullable(reply.group(1)).flatMap(REPLIES::explain));
    }
}
