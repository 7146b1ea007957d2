package dev.barid.shipment.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.Params;
import dev.barid.recipient.Contact;

/** Who is told of a shipment, and the parameters that came with it. */
public record ShipmentRecipient(
        @JsonProperty("contact") Contact contact,
        @JsonProperty("params") Params params) {}
