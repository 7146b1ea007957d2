package dev.barid.provider.vonage;

import static dev.barid.provider.spi.Failure.ACCOUNT_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_THROTTLED;
import static dev.barid.provider.spi.Failure.THROTTLED;
import static dev.barid.provider.spi.Failure.UNAVAILABLE;
import static dev.barid.provider.spi.Refusal.EXPIRED_AT_PROVIDER;
import static dev.barid.provider.spi.Refusal.INVALID_ADDRESS;
import static dev.barid.provider.spi.Refusal.NO_ROUTE;
import static dev.barid.provider.spi.Refusal.OPTED_OUT;
import static dev.barid.provider.spi.Refusal.REJECTED;
import static dev.barid.provider.spi.Refusal.UNREACHABLE;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What Vonage's errors mean. Its table of codes holds for receipts only: replies reuse the numbers for other causes.
 *
 * @param overrides the account's {@code error_codes}, which hold for both
 */
record VonageCodes(ErrorCodes overrides) {
    private static final String CHECK_SENDER = "Check from and senders in {file}, and reload.";
    private static final String ASK_VONAGE = "Ask Vonage's support to enable the account.";
    private static final String FRAUD_RULES =
            "If the number is a real customer's, review Fraud Defender in Vonage's dashboard.";

    private static final ErrorCodes IN_RECEIPTS = ErrorCodes.NONE
            .with(INVALID_ADDRESS, 1170, "says that the phone number is missing or not valid")
            .with(INVALID_ADDRESS, 1190, "says that the number is no longer in use")
            .with(OPTED_OUT, 1240, "says that the recipient has replied STOP")
            .with(REJECTED, 1010, "found a value missing from the request, or got too many requests")
            .with(REJECTED, 1020, "refused a value in the request")
            .with(REJECTED, 1040, "could not process the message, perhaps for an unknown prefix")
            .with(REJECTED, 1090, "refused the text as too long", "Shorten the type's template.")
            .with(REJECTED, 1130, "refused the time that the message had left")
            .with(REJECTED, 1050, "says that the number is barred from getting messages")
            .with(REJECTED, 1200, "met a fault with a number that has moved to another carrier")
            .with(
                    REJECTED,
                    1210,
                    "says that the carrier filtered the message as spam",
                    "Check the text and the sender's registration.")
            .with(REJECTED, 1270, "says that an age limit keeps the message from this recipient")
            .with(REJECTED, 1280, "says that the carrier blocked the message")
            .with(REJECTED, 1290, "says that the recipient has no prepaid credit to get it")
            .with(REJECTED, 1330, "says that delivery failed, and the carrier gave no reason")
            .with(REJECTED, 1282, "says that the provider behind it blocked the message")
            .with(
                    REJECTED,
                    1480,
                    "says that India's entity id is missing or wrong",
                    "Check dlt_entity_id in the type's data.")
            .with(
                    REJECTED,
                    1482,
                    "says that India's template id is missing or wrong",
                    "Check dlt_template_id in the type's data.")
            .with(REJECTED, 1483, "says that India's consent filter stopped the message")
            .with(REJECTED, 1484, "says that a local regulation stopped the message")
            // Another account must not send what the owner's rules against SMS pumping have stopped.
            .with(REJECTED, 1470, "blocked the number by one of the account's traffic rules", FRAUD_RULES)
            .with(REJECTED, 1472, "blocked the message as part of a burst", FRAUD_RULES)
            .with(REJECTED, 1473, "blocked the message as suspected SMS pumping", FRAUD_RULES)
            .with(NO_ROUTE, 1250, "has no route to that network")
            .with(NO_ROUTE, 1251, "has no route to that destination")
            .with(UNREACHABLE, 1260, "could not reach the number")
            .with(UNREACHABLE, 1430, "says that the recipient is not valid for SMS")
            .with(EXPIRED_AT_PROVIDER, 1360, "ran out of time to deliver the message")
            .with(THROTTLED, 1000, "says that the account is over its rate", "Lower limits.rate in {file}.")
            .with(SENDER_THROTTLED, 1241, "saw too many messages to one number")
            .with(UNAVAILABLE, 1180, "says that the phone is switched off or has no signal")
            .with(UNAVAILABLE, 1220, "says that the phone is busy")
            .with(ACCOUNT_INCIDENT, 1060, "has barred the account from sending", ASK_VONAGE)
            .with(
                    ACCOUNT_INCIDENT,
                    1070,
                    "says that the account has no credit left",
                    "Top up the balance in Vonage's dashboard.")
            .with(ACCOUNT_INCIDENT, 1080, "has not enabled its API for the account", ASK_VONAGE)
            .with(ACCOUNT_INCIDENT, 1140, "has not enabled a feature that the request uses", ASK_VONAGE)
            .with(SENDER_INCIDENT, 1120, "says that local rules do not allow this sender", CHECK_SENDER)
            .with(SENDER_INCIDENT, 1420, "says that the sender is not valid", CHECK_SENDER)
            .with(SENDER_INCIDENT, 1476, "says that the sender is on a do-not-originate list", CHECK_SENDER)
            .with(SENDER_INCIDENT, 1481, "says that the sender is not registered in India", CHECK_SENDER)
            .with(
                    SENDER_INCIDENT,
                    1160,
                    "lets a trial account send only to its listed numbers",
                    "List the number in Vonage's dashboard, or upgrade the account.")
            .with(SENDER_INCIDENT, 1460, "says that a daily limit is reached, such as that of a 10DLC brand")
            .explaining(1030, "had an error of its own")
            .explaining("internal-error", "had an error of its own")
            .explaining(1150, "refused a value in the request")
            .explaining(1230, "says that the carrier's network failed")
            .explaining(
                    "unauthorized",
                    "rejected the credentials",
                    "Check api_key and api_secret (or application_id and private_key) in {file}, and reload.")
            .explaining(
                    "low-balance",
                    "says that the account has no credit left",
                    "Top up the balance in Vonage's dashboard.");

    private static final int UNPROCESSABLE = 422;
    private static final Set<String> BAD_SENDER = Set.of("1120", "1420");

    // A code has too few digits to be a phone number, and is too short to be a sentence.
    private static final Pattern NUMBER = Pattern.compile("\\d{1,6}");
    private static final Pattern FRAGMENT = Pattern.compile("#(" + NUMBER + "|[a-z][a-z_-]{0,31})\\z");

    /** A receipt has the code as its error's title. A reply has prose there, and the code at the end of its type. */
    static @Nullable String codeOf(JsonNode problem) {
        String title = problem.path("title").asStringOpt().orElse("");
        if (NUMBER.matcher(title).matches()) {
            return title;
        }
        Matcher fragment = FRAGMENT.matcher(problem.path("type").stringValue(""));
        return fragment.find() ? fragment.group(1) : null;
    }

    /** The outcome of a reply that did not accept the message. */
    CallOutcome outcomeOf(HttpReply reply) {
        String code = codeOf(reply.json());
        return reply.outcomeOfSend(code, overrides.find(code).or(() -> errorClassOf(reply, code)), code != null);
    }

    Refusal inReceipt(@Nullable String code) {
        return overrides.find(code).map(ErrorClass::asReceiptRefusal).orElseGet(() -> IN_RECEIPTS.receiptRefusal(code));
    }

    Optional<Explanation> explain(String code) {
        return overrides.explain(code).or(() -> IN_RECEIPTS.explain(code));
    }

    private static Optional<ErrorClass> errorClassOf(HttpReply reply, @Nullable String code) {
        if (reply.status() != UNPROCESSABLE) {
            return Optional.empty();
        }
        if (code != null && BAD_SENDER.contains(code)) {
            return Optional.of(Failure.SENDER_INCIDENT);
        }
        boolean namesRecipient = reply.json()
                .path("invalid_parameters")
                .valueStream()
                .flatMap(parameter -> parameter.path("name").stringValueOpt().stream())
                .anyMatch("to"::equals);
        return namesRecipient ? Optional.of(Refusal.INVALID_ADDRESS) : Optional.empty();
    }
}
