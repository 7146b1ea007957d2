package dev.barid.provider.track17;

import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.tracking.BatchReply;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row of the table of 17TRACK's error codes. */
record Track17Code(Kind kind, Explanation explanation) {
    enum Kind {
        ACCOUNT,
        TRANSIENT,
        INVALID_DATA,
        INVALID_NUMBER,
        CARRIER_NOT_DETECTED,
        INVALID_CARRIER,
        DETAILS_REQUIRED,
        RESTART_USED,
        ALREADY_DONE,
        NOT_REGISTERED,
        OTHER
    }

    static final String INTERNAL_ERROR = "-18010003";
    static final String NO_DATA_YET = "-18019909";
    static final String DAILY_LIMIT = "daily_limit";

    private static final String CHECK_WEBHOOK = "Set the hub's webhook URL in 17TRACK's dashboard.";
    private static final String ADD_DETAILS = "Add the details to the shipment.";

    private static final Map<String, Track17Code> ALL = Map.ofEntries(
            row(
                    "-18010001",
                    Kind.ACCOUNT,
                    "does not allow the hub's IP address",
                    "Add the address to the allow-list in 17TRACK's dashboard."),
            row("-18010002", Kind.ACCOUNT, "rejected the key", "Check api_key in {file}, and reload."),
            row("-18010004", Kind.ACCOUNT, "has disabled the account", "Ask 17TRACK's support why."),
            row("-18010005", Kind.ACCOUNT, "does not let the account do this", "Ask 17TRACK's support why."),
            row("-18019912", Kind.ACCOUNT, "does not let the account use real-time tracking", null),
            row("-18010201", Kind.ACCOUNT, "has no webhook URL", CHECK_WEBHOOK),
            row("-18010202", Kind.ACCOUNT, "says that the webhook's URL is malformed", CHECK_WEBHOOK),
            row("-18010203", Kind.ACCOUNT, "could not call the webhook", CHECK_WEBHOOK),
            row("-18010204", Kind.ACCOUNT, "has no webhook URL to push to", CHECK_WEBHOOK),
            row(
                    "-18010205",
                    Kind.ACCOUNT,
                    "has a malformed address in its allow-list",
                    "Correct the allow-list in 17TRACK's dashboard."),
            row(INTERNAL_ERROR, Kind.TRANSIENT, "had an error of its own", null),
            row(NO_DATA_YET, Kind.TRANSIENT, "has no news of the parcel yet", null),
            row("-18019808", Kind.TRANSIENT, "has no result of the last registration yet", null),
            row("-18010206", Kind.TRANSIENT, "could not push an update to the hub", null),
            row("-18019815", Kind.TRANSIENT, "got no answer from the carrier in time", null),
            row("-18019816", Kind.TRANSIENT, "got an error from the carrier", null),
            row("-18019817", Kind.TRANSIENT, "had an error of its own", null),
            row("-18019911", Kind.TRANSIENT, "takes no parcels of that carrier for now", null),
            row("-18010011", Kind.INVALID_DATA, "refused a value of the shipment", null),
            row("-18010013", Kind.INVALID_DATA, "refused the data as not valid", null),
            row("-18010015", Kind.INVALID_DATA, "refused the value of a field", null),
            row(
                    "-18010012",
                    Kind.INVALID_NUMBER,
                    "says that the tracking number's format is not valid",
                    "Correct the number."),
            row("-18019903", Kind.CARRIER_NOT_DETECTED, "cannot tell the carrier from the number", "Name the carrier."),
            row("-18019910", Kind.INVALID_CARRIER, "does not know that carrier", "Correct the carrier."),
            row("-18019818", Kind.INVALID_CARRIER, "has no real-time tracking for that carrier", null),
            row("-18019802", Kind.INVALID_CARRIER, "does not know the new carrier", "Correct the carrier."),
            row("-18010016", Kind.INVALID_CARRIER, "takes a last-mile carrier only for postal numbers", null),
            row("-18010010", Kind.DETAILS_REQUIRED, "needs a value that the shipment lacks", ADD_DETAILS),
            row("-18010018", Kind.DETAILS_REQUIRED, "needs the destination's country and postal code", ADD_DETAILS),
            row("-18010019", Kind.DETAILS_REQUIRED, "needs the destination's postal code", ADD_DETAILS),
            row("-18010020", Kind.DETAILS_REQUIRED, "needs the recipient's phone number", ADD_DETAILS),
            row("-18010022", Kind.DETAILS_REQUIRED, "needs more details, such as the day of shipping", ADD_DETAILS),
            row("-18019905", Kind.RESTART_USED, "restarts a parcel only once, and has done so", null),
            row("-18019901", Kind.ALREADY_DONE, "already follows this parcel", null),
            row("-18019906", Kind.ALREADY_DONE, "has already stopped following this parcel", null),
            row("-18019904", Kind.ALREADY_DONE, "still follows this parcel", null),
            row("-18019803", Kind.ALREADY_DONE, "already has this parcel under that carrier", null),
            row("-18019902", Kind.NOT_REGISTERED, "does not know this parcel", null),
            row("-18010014", Kind.OTHER, "got more than 40 parcels in one call", null),
            row(
                    BatchReply.ALLOWANCE_EXHAUSTED,
                    Kind.OTHER,
                    "says that the account's allowance of parcels is used up",
                    "Buy more at 17TRACK."),
            row(
                    DAILY_LIMIT,
                    Kind.OTHER,
                    "says that the account's daily limit is reached",
                    "Raise the limit in 17TRACK's dashboard, or wait for tomorrow."));

    private static Map.Entry<String, Track17Code> row(String code, Kind kind, String text, @Nullable String nextStep) {
        return Map.entry(code, new Track17Code(kind, new Explanation(text, nextStep)));
    }

    static Kind kindOf(String code) {
        return Optional.ofNullable(ALL.get(code)).map(Track17Code::kind).orElse(Kind.OTHER);
    }

    static Optional<Explanation> explain(String code) {
        return Optional.ofNullable(ALL.get(code)).map(Track17Code::explanation);
    }
}
