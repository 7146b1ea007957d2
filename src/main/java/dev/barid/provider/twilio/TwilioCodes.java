package dev.barid.provider.twilio;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import org.jspecify.annotations.Nullable;

/** Twilio's statuses and error codes. 2xxxx codes usually answer the request, and 3xxxx codes come in receipts. */
final class TwilioCodes {
    static final ErrorCodes ERRORS = ErrorCodes.NONE
            // Malformed; not a mobile number.
            .with(Refusal.INVALID_ADDRESS, 21211, 21614)
            .with(Refusal.OPTED_OUT, 21610)
            // Faults of the request; then blocked, filtered, suspected fraud; then unknown, carrier congestion.
            .with(Refusal.REJECTED, 21602, 21604, 21617, 21266, 30019, 30004, 30007, 30450, 30008, 30017)
            // Country not enabled; no route; no fitting sender in the pool.
            .with(Refusal.NO_ROUTE, 21408, 21612, 21703)
            // Unknown handset; landline or unreachable carrier. Once is no proof that the number is dead.
            .with(Refusal.SUSPECT_ADDRESS, 30005, 30006)
            .with(Refusal.EXPIRED_AT_PROVIDER, 30036)
            // A full sender queue (two codes); a campaign's 10DLC caps; the loop guard for one pair of numbers.
            .with(Failure.SENDER_THROTTLED, 21611, 30001, 30022, 30023, 30027, 14107)
            // Handset off.
            .with(Failure.UNAVAILABLE, 30003)
            // Credentials; inactive; suspended; our callback URL.
            .with(Failure.ACCOUNT_INCIDENT, 20003, 20005, 30002, 21609)
            // A sender or messaging service that is bad, missing or foreign.
            .with(Failure.SENDER_INCIDENT, 21212, 21603, 21606, 21659, 21660, 21701, 21704)
            // A sender that is unregistered, suspended or not ready; a recipient that a trial account has not verified.
            .with(Failure.SENDER_INCIDENT, 30032, 30033, 30034, 30035, 21608);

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
