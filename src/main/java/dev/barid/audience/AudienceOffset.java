package dev.barid.audience;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.UUID;

/** A position among the members of an audience in one time zone, from 0. */
public record AudienceOffset(
        @JsonProperty("audience_id") UUID audienceId,
        @JsonProperty("zone") String zone,
        @JsonProperty("position") int position) {
    public AudienceOffset plus(int members) {
        return new AudienceOffset(audienceId, zone, position + members);
    }
}
