package dev.barid.provider.postmark;

import static dev.barid.provider.spi.Failure.ACCOUNT_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Failure.THROTTLED;
import static dev.barid.provider.spi.Failure.UNAVAILABLE;
import static dev.barid.provider.spi.Refusal.UNREACHABLE;
import static java.util.Collections.nCopies;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A batch is answered with 200 and a result for each mail, or refused as a whole. */
final class PostmarkReplies {

    private static final int INVALID_MAIL = 300;
    private static final int INACTIVE_RECIPIENT = 406;

    /** An inactive recipient has bounced, complained or left, and Postmark does not say which. */
    static final ErrorCodes CODES = ErrorCodes.NONE
            .with(
                    UNREACHABLE,
                    INACTIVE_RECIPIENT,
                    "has marked the recipient inactive, after a bounce, a complaint or an opt-out")
            .with(UNAVAILABLE, 100, "is down for maintenance")
            .with(THROTTLED, 429, "got too many requests", "If this lasts, lower limits.rate in {file}.")
            .with(
                    SENDER_INCIDENT,
                    400,
                    "has no signature for this sender",
                    "Add the sender at Postmark, or correct from in {file}.")
            .with(
                    SENDER_INCIDENT,
                    401,
                    "says that the sender's signature is not confirmed",
                    "Confirm the sender at Postmark.")
            .with(
                    SENDER_INCIDENT,
                    1235,
                    "does not know the message stream",
                    "Check stream and bulk_stream in {file}, and reload.")
            .with(
                    SENDER_INCIDENT,
                    1236,
                    "cannot send on that message stream",
                    "Check stream and bulk_stream in {file}, and reload.")
            .with(ACCOUNT_INCIDENT, 10, "rejected the credentials", "Check server_token in {file}, and reload.")
            .with(ACCOUNT_INCIDENT, 405, "says that the account has run out of credits", "Add credits at Postmark.")
            .with(
                    ACCOUNT_INCIDENT,
                    412,
                    "has not approved the account yet, which may write only to its own domain",
                    "Ask Postmark to approve the account.")
            .with(ACCOUNT_INCIDENT, 413, "does not let the account send", "Ask Postmark to approve the account.")
            .explaining(500, "had an error of its own")
            .explaining(503, "is unavailable for now")
            .explaining(INVALID_MAIL, "refused an address or another part of the mail");

    private static final Pattern ABOUT_RECIPIENT = Pattern.compile("(?i)(Invalid|Error\\s+parsing)\\s+'To'");
    private static final Pattern ABOUT_SENDER = Pattern.compile("(?i)Invalid\\s+'From'");
    private static final Pattern INACTIVE = Pattern.compile("inactive addresses:(.*?)\\.?(\\s+Inactive|$)");

    private PostmarkReplies() {}

    static List<CallOutcome> outcomesOf(HttpReply reply, List<String> recipients) {
        JsonNode body = reply.json();
        if (reply.isSuccess() && body.isArray() && body.size() == recipients.size()) {
            return IntStream.range(0, body.size())
                    .mapToObj(entry -> outcomeOf(body.get(entry), recipients.get(entry)))
                    .toList();
        }
        String code = body.path("ErrorCode").isInt() ? body.path("ErrorCode").toString() : null;
        return nCopies(recipients.size(), reply.outcomeOfSend(code, CODES.find(code), code != null));
    }

    private static CallOutcome outcomeOf(JsonNode result, String to) {
        // While Postmark is delayed, it may accept a mail with no code.
        int code = result.path("ErrorCode").intValue(0);
        String message = result.path("Message").stringValue("");
        if (code == 0) {
            String id = result.path("MessageID").stringValue("");
            if (id.isEmpty()) {
                return Failure.NO_ANSWER.outcome("no_message_id");
            }
            // It answers "OK" even if only the copies go out.
            code = namesAsInactive(message, to) ? INACTIVE_RECIPIENT : 0;
            if (code == 0) {
                return new CallOutcome.Accepted(id);
            }
        }
        String name = Integer.toString(code);
        if (code == INVALID_MAIL && ABOUT_SENDER.matcher(message).lookingAt()) {
            return Failure.SENDER_INCIDENT.outcome(name);
        }
        return code == INVALID_MAIL && ABOUT_RECIPIENT.matcher(message).lookingAt()
                ? Refusal.INVALID_ADDRESS.outcome(name)
                : CODES.find(name).orElse(Refusal.REJECTED).outcome(name);
    }

    private static boolean namesAsInactive(String message, String to) {
        Matcher listed = INACTIVE.matcher(message);
        return listed.find()
                && Stream.of(listed.group(1).split(",", -1)).map(String::strip).anyMatch(to::equalsIgnoreCase);
    }
}
