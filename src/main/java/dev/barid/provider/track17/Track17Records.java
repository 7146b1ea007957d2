package dev.barid.provider.track17;

import dev.barid.infra.Json;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.provider.support.tracking.LenientJson;
import dev.barid.provider.support.tracking.ProviderRecord;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes and reads the fields that identify a parcel in 17TRACK's records. */
final class Track17Records {
    private Track17Records() {}

    static ObjectNode reference(TrackingItem item) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("number", item.number());
        String carrier = item.carrier();
        if (carrier != null && Track17Provider.CARRIER_CODE.matcher(carrier).matches()) {
            return json.put("carrier", Integer.parseInt(carrier));
        }
        // A malformed code is sent for 17TRACK to refuse. With no code, a stop would hit every carrier's record.
        return carrier == null ? json : json.put("carrier", carrier);
    }

    static ObjectNode registration(TrackingItem item) {
        ObjectNode json = reference(item).put("tag", item.parcel().toString());
        Optional.ofNullable(item.destination().postalCode())
                .ifPresent(code -> json.put("destination_postal_code", code));
        Optional.ofNullable(item.destination().country()).ifPresent(code -> json.put("destination_country", code));
        return json;
    }

    static Optional<ProviderRecord> parse(JsonNode json) {
        return LenientJson.trackingNumber(json.path("number"))
                .map(number -> new ProviderRecord(
                        number,
                        carrier(json.path("carrier")),
                        null,
                        LenientJson.uuid(json.path("tag")).orElse(null),
                        json));
    }

    /** 17TRACK writes zero for no carrier. */
    static @Nullable String carrier(JsonNode code) {
        return LenientJson.shortText(code)
                .filter(Track17Provider.CARRIER_CODE.asMatchPredicate())
                .orElse(null);
    }
}
