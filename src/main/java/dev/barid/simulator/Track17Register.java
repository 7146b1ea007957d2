package dev.barid.simulator;

import dev.barid.simulator.TrackingRequest.Result;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One call to {@code /register}. */
final class Track17Register {
    private static final Pattern NUMBER = Pattern.compile("[A-Za-z0-9-]{5,50}");
    private static final Map<String, Integer> LONGEST = Map.of("tag", 100, "remark", 1000, "order_no", 50);

    private final Track17Results results = new Track17Results();
    private final List<String> registered = new ArrayList<>();
    private final Parcels parcels;
    private final Instant now;

    Track17Register(Parcels parcels, Instant now) {
        this.parcels = parcels;
        this.now = now;
    }

    Result serve(Track17Request request) {
        List<String> numbers = request.numbers();
        if (numbers.stream().anyMatch(ForcedPrefix.CRASH::starts)) {
            return Result.of(Track17Error.INTERNAL.reply(500));
        }
        if (numbers.stream().anyMatch(ForcedPrefix.POISON::starts)) {
            return Result.of(Track17Error.DATA_INVALID.reply(200));
        }
        request.body().forEach(this::register);
        return new Result(results.reply(), registered);
    }

    private void register(JsonNode record) {
        String number = Track17Request.numberOf(record);
        boolean carrierGiven = Track17Request.gives(record, "carrier");
        Carrier carrier = carrierGiven ? Carrier.withCode(record.path("carrier")) : detect(record);
        Track17Error mistake = mistakeIn(record);
        if (mistake != null) {
            results.reject(record, null, mistake);
            return;
        }
        if (carrier == null) {
            results.reject(
                    record, null, carrierGiven ? Track17Error.CARRIER_UNKNOWN : Track17Error.CARRIER_NOT_DETECTED);
            return;
        }
        Track17Error refusal = refusalOf(record, carrier);
        if (refusal != null) {
            results.reject(record, carrier, refusal);
            return;
        }
        ObjectNode details = record.deepCopy().asObject().remove(List.of("number", "carrier"));
        Parcel parcel = parcels.register(number, carrier, details, now);
        registered.add(number);
        if (!(ForcedPrefix.SILENT.starts(number) && parcels.noteFirstTry(number))) {
            ObjectNode entry = results.accept(parcel).put("origin", carrierGiven ? 2 : 1);
            List.of("tag", "email", "lang").forEach(field -> entry.set(field, record.get(field)));
        }
    }

    private static @Nullable Carrier detect(JsonNode record) {
        boolean wanted = record.path("auto_detection").booleanValue(true);
        return wanted ? Carrier.detectedFrom(Track17Request.numberOf(record)) : null;
    }

    private static @Nullable Track17Error mistakeIn(JsonNode record) {
        if (!Track17Request.gives(record, "number")) {
            return Track17Error.VALUE_MISSING;
        }
        String number = Track17Request.numberOf(record);
        if (!NUMBER.matcher(number).matches() || ForcedPrefix.BADFORMAT.starts(number)) {
            return Track17Error.FORMAT_INVALID;
        }
        for (Map.Entry<String, Integer> limit : LONGEST.entrySet()) {
            JsonNode value = record.path(limit.getKey());
            if (record.hasNonNull(limit.getKey())
                    && (!value.isString() || value.asString().length() > limit.getValue())) {
                return Track17Error.VALUE_INVALID;
            }
        }
        boolean lastMileUnknown =
                Track17Request.gives(record, "final_carrier") && Carrier.withCode(record.path("final_carrier")) == null;
        return lastMileUnknown ? Track17Error.CARRIER_UNKNOWN : null;
    }

    private @Nullable Track17Error refusalOf(JsonNode record, Carrier carrier) {
        String number = Track17Request.numberOf(record);
        if (parcels.find(number, carrier) != null) {
            return Track17Error.ALREADY_REGISTERED;
        }
        if (Track17Request.gives(record, "final_carrier") && !carrier.postal) {
            return Track17Error.LAST_MILE_NOT_POSTAL;
        }
        if (ForcedPrefix.NEEDSZIP.starts(number) && !Track17Request.gives(record, "destination_postal_code")) {
            return Track17Error.POSTAL_CODE_REQUIRED;
        }
        if (ForcedPrefix.FLAKY.starts(number) && parcels.noteFirstTry(number)) {
            return Track17Error.INTERNAL;
        }
        return parcels.allowance() == 0 ? Track17Error.QUOTA_EXHAUSTED : null;
    }
}
