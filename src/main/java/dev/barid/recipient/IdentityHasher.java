package dev.barid.recipient;

import dev.barid.infra.address.Addresses;
import dev.barid.infra.crypto.FieldEncryptor;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Makes keyed hashes of addresses and users. Consent is stored under them, so that it outlives an erasure. */
@Component
public class IdentityHasher {
    private final FieldEncryptor encryptor;

    IdentityHasher(FieldEncryptor encryptor) {
        this.encryptor = encryptor;
    }

    public String ofAddress(String address) {
        return encryptor.fingerprint(Addresses.keyOf(address));
    }

    /** Use this to look rows up, because older rows hold the hash of a phone number as it was spelt. */
    public List<String> ofSpellings(String address) {
        return Addresses.spellingsOf(address).stream()
                .map(encryptor::fingerprint)
                .toList();
    }

    public String ofUser(String userId) {
        return encryptor.fingerprint("user " + userId);
    }

    public IdentityHash of(UserKey user) {
        return new IdentityHash(user.tenant(), ofUser(user.userId()));
    }

    /** The hashes of the contact's user id, if it has one, and of each of its addresses. */
    public List<IdentityHash> of(String tenant, Contact contact) {
        return of(tenant, contact, address -> List.of(ofAddress(address)));
    }

    /** The same, with each address in {@linkplain #ofSpellings all its spellings}. */
    public List<IdentityHash> ofSpellings(String tenant, Contact contact) {
        return of(tenant, contact, this::ofSpellings);
    }

    private List<IdentityHash> of(String tenant, Contact contact, Function<String, List<String>> hashesOf) {
        return Stream.concat(
                        Stream.ofNullable(contact.userId()).map(this::ofUser),
                        contact.addresses().stream().map(hashesOf).flatMap(List::stream))
                .map(hash -> new IdentityHash(tenant, hash))
                .toList();
    }
}
