package dev.barid.provider.twilio;

import static dev.barid.provider.spi.Failure.ACCOUNT_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_THROTTLED;
import static dev.barid.provider.spi.Failure.UNAVAILABLE;
import static dev.barid.provider.spi.Refusal.EXPIRED_AT_PROVIDER;
import static dev.barid.provider.spi.Refusal.INVALID_ADDRESS;
import static dev.barid.provider.spi.Refusal.NO_ROUTE;
import static dev.barid.provider.spi.Refusal.OPTED_OUT;
import static dev.barid.provider.spi.Refusal.REJECTED;
import static dev.barid.provider.spi.Refusal.SUSPECT_ADDRESS;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import org.jspecify.annotations.Nullable;

/** Twilio's statuses and error codes. 2xxxx codes usually answer the request, and 3xxxx codes come in receipts. */
final class TwilioCodes {
    private static final String CHECK_SENDER = "Check from and senders in {file} against Twilio's console, and reload.";
    private static final String SLOW_SENDER = "Lower limits.sender_rate in {file}, or add senders.";
    private static final String ASK_TWILIO = "Look at the account's state and balance in Twilio's console.";

    static final ErrorCodes ERRORS = ErrorCodes.NONE
            .with(INVALID_ADDRESS, 21211, "says that the phone number is not valid")
            .with(INVALID_ADDRESS, 21614, "says that the number is not a mobile number")
            .with(OPTED_OUT, 21610, "says that the recipient has replied STOP to this sender")
            .with(REJECTED, 21602, "refused a message with no text", "Check the type's template.")
            .with(REJECTED, 21604, "refused a message with no recipient")
            .with(REJECTED, 21617, "refused a text of more than 1,600 characters", "Shorten the type's template.")
            .with(REJECTED, 21266, "refused a message from a number to itself")
            .with(REJECTED, 30019, "says that the text is too long for the carrier", "Shorten the type's template.")
            .with(REJECTED, 30004, "says that the recipient's number is blocked from getting this message")
            .with(
                    REJECTED,
                    30007,
                    "says that the message was filtered as unwanted",
                    "Check the text and the sender's registration against Twilio's messaging policy.")
            .with(
                    REJECTED,
                    30450,
                    "blocked the message as suspected SMS pumping",
                    "If the number is a real customer's, put it on Twilio's safe list.")
            .with(REJECTED, 30008, "says that delivery failed, and the carrier gave no reason")
            .with(REJECTED, 30017, "says that the carrier's network is congested")
            .with(
                    NO_ROUTE,
                    21408,
                    "does not let the account send to that country",
                    "Enable the country in the geo permissions of Twilio's console.")
            .with(
                    NO_ROUTE,
                    21612,
                    "cannot reach that number from this sender",
                    "Give that country a sender of its own under senders in {file}.")
            .with(
                    NO_ROUTE,
                    21703,
                    "has no sender in the messaging service that can reach that number",
                    "Add a sender for that country to the messaging service.")
            // Once is no proof that the number is dead.
            .with(SUSPECT_ADDRESS, 30005, "says that the number is unknown, and may no longer exist")
            .with(SUSPECT_ADDRESS, 30006, "says that the number is a landline, or its carrier cannot be reached")
            .with(EXPIRED_AT_PROVIDER, 30036, "ran out of time while the message was in its queue", SLOW_SENDER)
            .with(SENDER_THROTTLED, 21611, "says that the sender's queue is full", SLOW_SENDER)
            .with(SENDER_THROTTLED, 30001, "says that the sender's queue overflowed", SLOW_SENDER)
            .with(SENDER_THROTTLED, 30022, "says that the 10DLC campaign is over its rate", SLOW_SENDER)
            .with(SENDER_THROTTLED, 30023, "says that the 10DLC campaign has reached its daily cap")
            .with(SENDER_THROTTLED, 30027, "says that the brand has reached T-Mobile's daily limit")
            .with(SENDER_THROTTLED, 14107, "saw too many messages between the same two numbers")
            .with(UNAVAILABLE, 30003, "says that the phone is switched off or has no signal")
            .with(
                    ACCOUNT_INCIDENT,
                    20003,
                    "rejected the credentials",
                    "Check account_sid and auth_token (or api_key and api_secret) in {file}, and reload.")
            .with(ACCOUNT_INCIDENT, 20005, "says that the account is not active", ASK_TWILIO)
            .with(ACCOUNT_INCIDENT, 30002, "says that the account is suspended", ASK_TWILIO)
            .with(
                    ACCOUNT_INCIDENT,
                    21609,
                    "refused the hub's address for receipts",
                    "Set barid.public-url to an address that Twilio can reach, and restart.")
            .with(SENDER_INCIDENT, 21212, "says that the sender is not valid", CHECK_SENDER)
            .with(SENDER_INCIDENT, 21603, "got no sender", CHECK_SENDER)
            .with(SENDER_INCIDENT, 21606, "says that the sender cannot send SMS from this account", CHECK_SENDER)
            .with(SENDER_INCIDENT, 21659, "says that the sender is not one of its numbers", CHECK_SENDER)
            .with(SENDER_INCIDENT, 21660, "says that the sender belongs to another account", CHECK_SENDER)
            .with(SENDER_INCIDENT, 21701, "does not know the messaging service", CHECK_SENDER)
            .with(
                    SENDER_INCIDENT,
                    21704,
                    "says that the messaging service has no senders",
                    "Add a sender to the messaging service in Twilio's console.")
            .with(
                    SENDER_INCIDENT,
                    30032,
                    "says that the toll-free number is not verified",
                    "Have the number verified in Twilio's console.")
            .with(SENDER_INCIDENT, 30033, "says that the 10DLC campaign is suspended", "Ask Twilio's support why.")
            .with(
                    SENDER_INCIDENT,
                    30034,
                    "says that the sender is not registered for 10DLC",
                    "Add the number to an approved 10DLC campaign in Twilio's console.")
            .with(SENDER_INCIDENT, 30035, "is still setting the sender up for 10DLC")
            .with(
                    SENDER_INCIDENT,
                    21608,
                    "lets a trial account send only to verified numbers",
                    "Verify the recipient's number in Twilio's console, or upgrade the account.")
            .explaining(20429, "got too many requests at once", "Lower limits.in_flight or limits.rate in {file}.")
            .explaining(20404, "does not know the account or the message", "Check account_sid and base_url in {file}.")
            .explaining(20500, "had an error of its own")
            .explaining(20503, "is unavailable for now");

    private TwilioCodes() {}

    static ProviderEvent.Receipt receipt(
            @Nullable AttemptId attempt,
            String sid,
            String status,
            @Nullable String code,
            ErrorCodes codes,
            String raw) {
        ReceiptStatus receiptStatus = switch (status) {
            case "accepted", "scheduled", "queued", "sending", "sent" -> ReceiptStatus.ACCEPTED;
            case "delivered" -> ReceiptStatus.DELIVERED;
            case "read" -> ReceiptStatus.READ;
            case "undelivered", "failed", "canceled" -> ReceiptStatus.FAILED;
            default -> ReceiptStatus.UNMAPPED;
        };
        Refusal refusal = receiptStatus == ReceiptStatus.FAILED ? codes.receiptRefusal(code) : null;
        return new ProviderEvent.Receipt(attempt, sid, status, receiptStatus, refusal, code, raw);
    }
}
