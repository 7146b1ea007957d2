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
 * Some erasures of one tenant, which are carried out together. An erasure covers only rows that are older than itself,
 * so someone who signs up again is not erased again. A row's age is read from its id.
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

    /** No erasure of the batch covers a row with this id or a later one. */
    public UUID before() {
        return erasures.isEmpty() ? Ids.MIN : erasures.get(erasures.size() - 1).before();
    }

    public boolean covers(UUID rowId, Contact contact) {
        return (contact.userId() != null && coversUser(rowId, contact.userId()))
                || contact.addresses().stream().anyMatch(address -> coversAddress(rowId, address));
    }

    public boolean coversUser(UUID rowId, String userId) {
        return isBefore(rowId, users.get(userId));
    }

    public boolean coversAddress(UUID rowId, String address) {
        return isBefore(rowId, addresses.get(Addresses.keyOf(address)));
    }

    private static boolean isBefore(UUID rowId, @Nullable UUID bound) {
        return bound != null && Ids.timeOf(rowId).isBefore(Ids.timeOf(bound));
    }
}
