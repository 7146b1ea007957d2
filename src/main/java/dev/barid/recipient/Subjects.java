package dev.barid.recipient;

import dev.barid.platform.Vault;
import java.util.List;
import java.util.Locale;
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
        return vault.fingerprint(address.toLowerCase(Locale.ROOT));
    }

    public String ofUser(String userId) {
        return vault.fingerprint("user " + userId);
    }

    public Subject of(UserKey user) {
        return new Subject(user.tenant(), ofUser(user.userId()));
    }

    /** Its user, if it names one, and each of its addresses. */
    public List<Subject> of(String tenant, Contact contact) {
        return Stream.concat(
                        Stream.ofNullable(contact.userId()).map(this::ofUser),
                        contact.addresses().stream().map(this::ofAddress))
                .map(hash -> new Subject(tenant, hash))
                .toList();
    }
}
