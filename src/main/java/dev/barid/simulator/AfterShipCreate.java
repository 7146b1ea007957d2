package dev.barid.simulator;

import dev.barid.simulator.TrackingRequest.Result;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code POST /trackings}. */
final class AfterShipCreate {
    private static final Pattern NUMBER = Pattern.compile("[A-Z0-9._/-]{4,100}");

    private AfterShipCreate() {}

    static Result serve(JsonNode body, Parcels parcels, Instant now) {
        AfterShipError mistake = mistakeIn(body);
        if (mistake != null) {
            return Result.of(mistake.reply());
        }
        String number = body.path("tracking_number").asString();
        String slug = PushJson.text(body.path("slug"));
        Carrier carrier = slug.isEmpty() ? Carrier.detectedFrom(number) : Carrier.withSlug(slug);
        if (carrier == null) {
            return Result.of(
                    (slug.isEmpty() ? AfterShipError.CARRIER_NOT_DETECTED : AfterShipError.SLUG_INVALID).reply());
        }
        HttpReply refusal = refusalOf(number, carrier, body, parcels);
        if (refusal != null) {
            return Result.of(refusal);
        }
        ObjectNode details = body.deepCopy().asObject().remove(List.of("tracking_number", "slug"));
        Parcel parcel = parcels.register(number, carrier, details, now);
        return new Result(AfterShipEnvelope.success(201, AfterShipTracking.of(parcel)), List.of(number));
    }

    private static @Nullable AfterShipError mistakeIn(JsonNode body) {
        if (!body.isObject()) {
            return AfterShipError.BAD_JSON;
        }
        if (!body.hasNonNull("tracking_number")) {
            return AfterShipError.NUMBER_MISSING;
        }
        String number = PushJson.text(body.path("tracking_number"));
        if (!NUMBER.matcher(number).matches() || ForcedPrefix.BADFORMAT.starts(number)) {
            return AfterShipError.NUMBER_INVALID;
        }
        boolean typesFit = fits(body, "slug", JsonNode::isString)
                && AfterShipTracking.ECHOED_TEXTS.stream().allMatch(field -> fits(body, field, JsonNode::isString))
                && fits(
                        body,
                        "custom_fields",
                        value -> value.isObject() && value.valueStream().allMatch(JsonNode::isString))
                && fits(
                        body,
                        "shipment_tags",
                        value -> value.isArray() && value.valueStream().allMatch(JsonNode::isString));
        return typesFit ? null : AfterShipError.FIELD_INVALID;
    }

    private static boolean fits(JsonNode body, String optionalField, Predicate<JsonNode> type) {
        return !body.hasNonNull(optionalField) || type.test(body.path(optionalField));
    }

    private static @Nullable HttpReply refusalOf(String number, Carrier carrier, JsonNode body, Parcels parcels) {
        Parcel existing = parcels.find(number, carrier);
        if (existing != null) {
            return AfterShipError.ALREADY_EXISTS.reply(AfterShipTracking.identityOf(existing));
        }
        if (ForcedPrefix.CRASH.starts(number)) {
            return AfterShipEnvelope.serverError(500);
        }
        if (ForcedPrefix.NEEDSZIP.starts(number)
                && PushJson.text(body.path("destination_postal_code")).isEmpty()) {
            return AfterShipError.POSTAL_CODE_REQUIRED.reply();
        }
        if (ForcedPrefix.FLAKY.starts(number) && parcels.noteFirstTry(number)) {
            return AfterShipEnvelope.serverError(503);
        }
        return parcels.allowance() == 0 ? AfterShipError.PLAN_EXHAUSTED.reply() : null;
    }
}
