package dev.barid.shipment;

import dev.barid.catalog.Params;
import dev.barid.recipient.Contact;

/** Who is told of a shipment, and the parameters that came with it. */
public record Recipient(Contact contact, Params params) {}
