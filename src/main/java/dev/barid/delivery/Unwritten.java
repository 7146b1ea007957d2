package dev.barid.delivery;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** What history is still owed of a delivery, beside its state. It waits in the delivery's work while a worker is down. */
record Unwritten(
        @JsonProperty("attempts") List<Attempt> attempts,
        @JsonProperty("expiry_causes") List<WaitCause> expiryCauses) {}
