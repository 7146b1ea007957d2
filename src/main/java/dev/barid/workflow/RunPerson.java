package dev.barid.workflow;

import dev.barid.catalog.Channel;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHasher;
import org.jspecify.annotations.Nullable;

/** Whom a run is about, as an erasure looks for it. */
record RunPerson(
        @Nullable String userId,
        @Nullable String phoneHash,
        @Nullable String emailHash) {
    static final RunPerson NOBODY = new RunPerson(null, null, null);

    static RunPerson of(Contact contact, IdentityHasher hasher) {
        return new RunPerson(
                contact.userId(),
                contact.addressOn(Channel.SMS).map(hasher::ofAddress).orElse(null),
                contact.addressOn(Channel.EMAIL).map(hasher::ofAddress).orElse(null));
    }
}
