package dev.barid.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.input.Cron;
import java.time.Instant;
import java.time.ZoneId;

/** The times of a cron expression within a span. They fall into it in some time zones, and not in others. */
public record Occurrence(
        @JsonProperty("cron") Cron cron,
        @JsonProperty("after") Instant after,
        @JsonProperty("until") Instant until) {
    public boolean isDueIn(ZoneId zone) {
        return !cron.next(after, zone).isAfter(until);
    }
}
