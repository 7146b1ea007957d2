package dev.barid.provider.track17;

import static dev.barid.provider.track17.Track17Code.kindOf;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.provider.spi.tracking.ItemRejection;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.Tracker.Request;
import dev.barid.provider.support.tracking.LenientJson;
import dev.barid.provider.track17.Track17Code.Kind;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What follows from 17TRACK's error codes. It does not document which come for a record and which for a whole request. */
final class Track17Codes {
    private Track17Codes() {}

    /** Every error code is negative. */
    static Optional<String> read(JsonNode code) {
        return LenientJson.integer(code).filter(value -> value < 0).map(String::valueOf);
    }

    static Optional<CallOutcome.Failed> incident(String code) {
        Optional<String> cause = switch (code) {
            case "-18019908" -> Optional.of(BatchReply.ALLOWANCE_EXHAUSTED);
            case "-18019907" -> Optional.of(Track17Code.DAILY_LIMIT);
            default -> Optional.of(code).filter(any -> kindOf(code) == Kind.ACCOUNT);
        };
        return cause.map(Failure.ACCOUNT_INCIDENT::outcome);
    }

    /** Classifies a code for the whole request that is not an {@link #incident}. */
    static CallOutcome ofRequest(String code) {
        if (code.equals(Track17Code.INTERNAL_ERROR)) {
            return Failure.SERVER_ERROR.outcome(code);
        }
        if (kindOf(code) == Kind.TRANSIENT) {
            return Failure.DEFERRED.outcome(code);
        }
        // Any other code may hit every request. As a failure it opens the breaker, and leaves dead letters to replay.
        return kindOf(code) == Kind.INVALID_DATA || rejectionOf(code) != ItemRejection.REJECTED
                ? Refusal.REJECTED.outcome(code)
                : Failure.UNAVAILABLE.outcome(code);
    }

    static ItemResult ofRecord(Request request, String code, JsonNode message, @Nullable String carrier) {
        if (request == Request.LOOK_UP && code.equals(Track17Code.NO_DATA_YET)) {
            return new ItemResult.Done(carrier, null, null, false);
        }
        if (kindOf(code) == Kind.TRANSIENT) {
            return new ItemResult.Failed(Failure.DEFERRED.outcome(code));
        }
        return switch (kindOf(code)) {
            case ALREADY_DONE -> new ItemResult.Done(carrier, null, null, true);
            case NOT_REGISTERED -> new ItemResult.NotRegistered();
            default ->
                incident(code)
                        .<ItemResult>map(ItemResult.Failed::new)
                        .orElseGet(() -> new ItemResult.Refused(rejectionOf(code), code, missingOf(code, message)));
        };
    }

    private static Set<CarrierDetail> missingOf(String code, JsonNode message) {
        if (rejectionOf(code) != ItemRejection.DETAILS_REQUIRED) {
            return Set.of();
        }
        Set<CarrierDetail> named = Track17Records.DETAILS.namedIn(message);
        return switch (code) {
            case "-18010018" -> Set.of(CarrierDetail.DESTINATION_COUNTRY, CarrierDetail.DESTINATION_POSTAL_CODE);
            case "-18010019" -> Set.of(CarrierDetail.DESTINATION_POSTAL_CODE);
            case "-18010020" -> Set.of(CarrierDetail.DESTINATION_PHONE);
            // The message asks for "additional information", and gives a date as its example.
            case "-18010022" -> named.isEmpty() ? Set.of(CarrierDetail.SHIP_DATE) : named;
            default -> named;
        };
    }

    private static ItemRejection rejectionOf(String code) {
        return switch (kindOf(code)) {
            case INVALID_NUMBER -> ItemRejection.INVALID_NUMBER;
            case CARRIER_NOT_DETECTED -> ItemRejection.CARRIER_NOT_DETECTED;
            case INVALID_CARRIER -> ItemRejection.INVALID_CARRIER;
            case DETAILS_REQUIRED -> ItemRejection.DETAILS_REQUIRED;
            case RESTART_USED -> ItemRejection.RESTART_USED;
            default -> ItemRejection.REJECTED;
        };
    }
}
