package dev.barid.recipient.erasure;

import dev.barid.platform.Ids;
import dev.barid.platform.address.Addresses;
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
public final class Erased {

    /** @param before sorts after every id that was made up to the erasure's millisecond */
    public record Erasure(UUID before, Identity who) {

        static Erasure of(UUID id, Identity who) {
            return new Erasure(Ids.floor(Ids.timeOf(id).plusMillis(1)), who);
        }
    }

    private final Map<String, UUID> users = new HashMap<>();
    private final Map<String, UUID> addresses = new HashMap<>();
    private final String tenant;
    private final List<Erasure> erasures;

    /** @param erasures oldest first */
    Erased(String tenant, List<Erasure> erasures) {
        this.tenant = tenant;
        this.erasures = erasures;
        for (Erasure erasure : erasures) {
            erasure.who().userIds().forEach(id -> users.put(id, erasure.before()));
            erasure.who().addresses().forEach(address -> addresses.put(Addresses.keyOf(address), erasure.before()));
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
        return erasures.isEmpty()
                ? Ids.BEFORE_ALL
                : erasures.get(erasures.size() - 1).before();
    }

    public boolean reaches(UUID thing, Contact contact) {
        return (contact.userId() != null && reachesUser(thing, contact.userId()))
                || contact.addresses().stream().anyMatch(address -> reachesAddress(thing, address));
    }

    public boolean reachesUser(UUID thing, String userId) {
        return isBefore(thing, users.get(userId));
    }

    public boolean reachesAddress(UUID thing, String address) {
        return isBefore(thing, addresses.get(Addresses.keyOf(address)));
    }

    private static boolean isBefore(UUID thing, @Nullable UUID bound) {
        return bound != null && Ids.timeOf(thing).isBefore(Ids.timeOf(bound));
    }
}
