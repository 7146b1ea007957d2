package dev.barid.shipment.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.Params;
import dev.barid.recipient.Contact;

/** The customer who is notified about a shipment, and the parameters for those notifications. */
public record ShipmentRecipient(
        @JsonProperty("contact") Contact contact,
        @JsonProperty("params") Params params) {}
