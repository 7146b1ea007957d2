package dev.barid.provider.twilio;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Twilio's statuses and error codes. 2xxxx codes usually answer the request, and 3xxxx codes come in receipts. */
final class TwilioCodes {
    static final ErrorCodes ERRORS = ErrorCodes.of(Map.of(
            // Malformed; not a mobile number.
            Refusal.INVALID_ADDRESS,
            List.of(21211, 21614),
            Refusal.OPTED_OUT,
            List.of(21610),
            // Faults of the request; then blocked, filtered, suspected fraud; then unknown, carrier congestion.
            Refusal.REJECTED,
            List.of(21602, 21604, 21617, 21266, 30019, 30004, 30007, 30450, 30008, 30017),
            // Country not enabled; no route; no fitting sender in the pool.
            Refusal.NO_ROUTE,
            List.of(21408, 21612, 21703),
            // Unknown handset; landline or unreachable carrier. Once is no proof that the number is dead.
            Refusal.SUSPECT_ADDRESS,
            List.of(30005, 30006),
            Refusal.EXPIRED_AT_PROVIDER,
            List.of(30036),
            // A full sender queue (two codes); a campaign's 10DLC caps; the loop guard for one pair of numbers.
            Failure.SENDER_THROTTLED,
            List.of(21611, 30001, 30022, 30023, 30027, 14107),
            // Handset off.
            Failure.UNAVAILABLE,
            List.of(30003),
            // Credentials; inactive; suspended; our callback URL.
            Failure.ACCOUNT_INCIDENT,
            List.of(20003, 20005, 30002, 21609),
            // A sender or messaging service that is bad, missing, foreign, unregistered, suspended or not ready; a
            // recipient that a trial account has not verified.
            Failure.SENDER_INCIDENT,
            List.of(21212, 21603, 21606, 21659, 21660, 21701, 21704, 30032, 30033, 30034, 30035, 21608)));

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
        return new ProviderEvent.Receipt(
                attempt,
                sid,
                status,
                receiptStatus,
                receiptStatus == ReceiptStatus.FAILED ? codes.receiptRefusal(code) : null,
                code,
                raw);
    }
}
