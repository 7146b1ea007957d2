package dev.barid.console.pages.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.console.view.Masking;
import dev.barid.recipient.Contact;
import java.util.Optional;

/** A user of one tenant, or a guest whom that tenant knows only by an address. */
public record Person(
        @JsonProperty("tenant") String tenant,
        @JsonProperty("contact") Contact contact) {
    static Person ofUser(String tenant, String userId) {
        return new Person(tenant, Contact.ofUser(userId));
    }

    static Person ofAddress(String tenant, String address) {
        boolean isEmail = address.contains("@");
        return new Person(tenant, new Contact(null, isEmail ? null : address, isEmail ? address : null, null, null));
    }

    /** Empty for a chat destination, and for someone who was erased. */
    public static Optional<Person> of(String tenant, Contact recipient) {
        if (recipient.userId() != null) {
            return Optional.of(ofUser(tenant, recipient.userId()));
        }
        return Optional.of(new Person(tenant, new Contact(null, recipient.phone(), recipient.email(), null, null)))
                .filter(guest -> guest.contact().identifiesAnyone());
    }

    /** With every address masked. */
    public String name() {
        return contact.userId() != null
                ? "User " + requireNonNull(Masking.userId(contact.userId()))
                : contact.addresses().stream().map(Masking::address).collect(joining(", "));
    }
}
