package dev.barid.shipment;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Params;
import dev.barid.recipient.Contact;

/** Who is told of a shipment, and the parameters that came with it. */
public record Recipient(
        @JsonProperty("contact") Contact contact,
        @JsonProperty("params") Params params) {}
