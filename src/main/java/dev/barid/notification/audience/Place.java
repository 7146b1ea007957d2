package dev.barid.notification.audience;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.UUID;

/** A position among one zone's members of an audience, from 0. */
public record Place(
        @JsonProperty("audience_id") UUID audienceId,
        @JsonProperty("zone") String zone,
        @JsonProperty("position") int position) {
    public Place plus(int members) {
        return new Place(audienceId, zone, position + members);
    }
}
