package dev.barid.notification;

import dev.barid.catalog.Params;
import dev.barid.recipient.Contact;

/** One recipient of a notification, with the parameters that hold for that one alone. */
public record Addressee(Contact contact, Params params) {}
