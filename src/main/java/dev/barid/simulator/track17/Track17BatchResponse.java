package dev.barid.simulator.track17;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.tracking.SimulatedCarrier;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The reply to a batch, which accepts or rejects each record. */
final class Track17BatchResponse {
    private final ObjectNode envelope = AnyJson.object().put("code", 0);
    private final ArrayNode accepted = envelope.withObjectProperty("data").putArray("accepted");
    private final ArrayNode rejected = envelope.withObjectProperty("data").putArray("rejected");

    ObjectNode accept(SimulatedParcel parcel) {
        return accepted.addObject().put("number", parcel.number).put("carrier", Track17CarrierCodes.of(parcel.carrier));
    }

    void reject(JsonNode record, @Nullable SimulatedCarrier carrier, Track17Error error) {
        rejected.addObject()
                .put("number", Track17Request.numberOf(record))
                .put("carrier", carrier == null ? 0 : Track17CarrierCodes.of(carrier))
                .set("error", error.toJson());
    }

    SimulatedReply reply() {
        return SimulatedReply.json(200, envelope);
    }
}
