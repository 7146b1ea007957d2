package dev.barid.recipient.erasure;

import dev.barid.infra.Ids;
import dev.barid.infra.address.Addresses;
import dev.barid.recipient.Contact;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The people of some erasures of one tenant. Each reaches only what is older than itself, so someone who comes back is
 * not erased again. The age of a thing is that of its id.
 */
public final class ErasureBatch {

    /** @param before sorts after every id that was made up to the erasure's millisecond */
    public record Erasure(UUID before, ErasureTarget target) {

        static Erasure of(UUID id, ErasureTarget target) {
            return new Erasure(Ids.lowerBound(Ids.timeOf(id).plusMillis(1)), target);
        }
    }

    private final Map<String, UUID> users = new HashMap<>();
    private final Map<String, UUID> addresses = new HashMap<>();
    private final String tenant;
    private final List<Erasure> erasures;

    /** @param erasures oldest first */
    ErasureBatch(String tenant, List<Erasure> erasures) {
        this.tenant = tenant;
        this.erasures = erasures;
        for (Erasure erasure : erasures) {
            erasure.target().userIds().forEach(id -> users.put(id, erasure.before()));
            erasure.target().addresses().forEach(address -> addresses.put(Addresses.keyOf(address), erasure.before()));
        }
    }

    public String tenant() {
        return tenant;
    }

    public List<Erasure> erasures() {
        return erasures;
    }

    /** Nothing from this id on is reached by any of them. */
    public UUID before() {
        return erasures.isEmpty() ? Ids.MIN : erasures.get(erasures.size() - 1).before();
    }

    public boolean covers(UUID thing, Contact contact) {
        return (contact.userId() != null && coversUser(thing, contact.userId()))
                || contact.addresses().stream().anyMatch(address -> coversAddress(thing, address));
    }

    public boolean coversUser(UUID thing, String userId) {
        return isBefore(thing, users.get(userId));
    }

    public boolean coversAddress(UUID thing, String address) {
        return isBefore(thing, addresses.get(Addresses.keyOf(address)));
    }

    private static boolean isBefore(UUID thing, @Nullable UUID bound) {
        return bound != null && Ids.timeOf(thing).isBefore(Ids.timeOf(bound));
    }
}
