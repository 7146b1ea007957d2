package dev.barid.recipient;

import dev.barid.platform.Vault;
import dev.barid.platform.address.Addresses;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The keyed hashes that stand for addresses and users. Consent is kept under them, and so outlives an erasure. */
@Component
public class Subjects {
    private final Vault vault;

    Subjects(Vault vault) {
        this.vault = vault;
    }

    public String ofAddress(String address) {
        return vault.fingerprint(Addresses.keyOf(address));
    }

    /** For reading what is on record, as older rows hold the hash of a number as it was spelt. */
    public List<String> ofSpellings(String address) {
        return Addresses.spellingsOf(address).stream().map(vault::fingerprint).toList();
    }

    public String ofUser(String userId) {
        return vault.fingerprint("user " + userId);
    }

    public Subject of(UserKey user) {
        return new Subject(user.tenant(), ofUser(user.userId()));
    }

    /** Its user, if it names one, and each of its addresses. */
    public List<Subject> of(String tenant, Contact contact) {
        return of(tenant, contact, address -> List.of(ofAddress(address)));
    }

    /** The same, with each address in {@linkplain #ofSpellings all its spellings}. */
    public List<Subject> ofSpellings(String tenant, Contact contact) {
        return of(tenant, contact, this::ofSpellings);
    }

    private List<Subject> of(String tenant, Contact contact, Function<String, List<String>> hashesOf) {
        return Stream.concat(
                        Stream.ofNullable(contact.userId()).map(this::ofUser),
                        contact.addresses().stream().map(hashesOf).flatMap(List::stream))
                .map(hash -> new Subject(tenant, hash))
                .toList();
    }
}
