package dev.barid.ingress.file.audience;

import dev.barid.catalog.Channel;
import dev.barid.infra.address.Addresses;
import dev.barid.infra.input.Fault;
import dev.barid.ingress.file.FirstRowIndex;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.ConsentScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the rows of one file that are the same person, by user id or by address, and carries opt-outs between them. */
final class RecipientIndex {
    private final FirstRowIndex accepted;
    private final FirstRowIndex optedOut;

    /** A short suffix stands for each scope in the keys, as hashing the keys is most of the work. */
    private final Map<ConsentScope, String> suffixByScope = new LinkedHashMap<>();

    private boolean lateOptOut;

    RecipientIndex(Path scratch) {
        this.accepted = new FirstRowIndex(scratch);
        this.optedOut = new FirstRowIndex(scratch);
    }

    /** An opt-out also holds for the person's other rows, before this row or after it. */
    void addOptOut(int row, Contact contact, ConsentScope scope) {
        suffixByScope.putIfAbsent(scope, "#" + suffixByScope.size());
        String suffix = suffixByScope.get(scope);
        keysOn(scope.channel(), contact, "").forEach(key -> {
            lateOptOut |=
                    accepted.rowOf(key) != FirstRowIndex.NONE && optedOut.rowOf(key + suffix) == FirstRowIndex.NONE;
            optedOut.add(key + suffix, row);
        });
    }

    /** Whether a row has opted out someone whose earlier row was already accepted. */
    boolean hasLateOptOuts() {
        return lateOptOut;
    }

    /** Returns the known opt-outs, and those that the person's other rows have added so far. */
    List<ConsentScope> optOutsOf(Contact contact, List<ConsentScope> known) {
        var optOuts = new ArrayList<>(known);
        for (ConsentScope scope : suffixByScope.keySet()) {
            if (!known.contains(scope) && rowOfOptOut(contact, scope).isPresent()) {
                optOuts.add(scope);
            }
        }
        return optOuts;
    }

    OptionalInt rowOfOptOut(Contact contact, ConsentScope scope) {
        String suffix = suffixByScope.get(scope);
        return optedOut.rowOfAny(keysOn(scope.channel(), contact, "").stream().map(key -> key + suffix));
    }

    /** A null channel means all. An opt-out from e-mail does not pass to someone who only shares the phone. */
    private static List<String> keysOn(@Nullable Channel channel, Contact contact, String messageKey) {
        var keys = new ArrayList<>(userKeys(contact, messageKey));
        if (channel == null) {
            contact.addresses().forEach(address -> keys.add(addressKey(address, messageKey)));
        } else {
            contact.addressOn(channel).ifPresent(address -> keys.add(addressKey(address, messageKey)));
        }
        return keys;
    }

    /**
     * Reports a row as a duplicate if it has an earlier row's user id, or neither a user id nor an address of its own.
     * A row that only shares an address, as a household does its phone, is accepted.
     *
     * @param messageKey tells one person's messages apart
     * @param warnings is told of a user who has no address of their own
     * @return the addresses that an earlier row already has
     */
    List<String> accept(int row, Contact contact, String messageKey, Consumer<Fault> faults, Consumer<Fault> warnings) {
        List<String> addresses = contact.addresses();
        var repeated = new ArrayList<String>();
        for (String address : addresses) {
            if (accepted.rowOf(addressKey(address, messageKey)) != FirstRowIndex.NONE) {
                repeated.add(address);
            }
        }
        OptionalInt sameUser = contact.userId() == null
                ? OptionalInt.empty()
                : accepted.rowOfAny(userKeys(contact, messageKey).stream());
        if (sameUser.isPresent()) {
            faults.accept(duplicate("user_id", sameUser.getAsInt(), ""));
            return repeated;
        }
        if (!addresses.isEmpty() && repeated.size() == addresses.size()) {
            String column = contact.phone() == null ? "email" : "phone";
            int first = accepted.rowOf(addressKey(addresses.get(0), messageKey));
            if (contact.userId() == null) {
                faults.accept(duplicate(column, first, ""));
                return repeated;
            }
            warnings.accept(duplicate(column, first, " there; this user is kept for push and the inbox"));
        }
        keysOn(null, contact, messageKey).forEach(key -> accepted.add(key, row));
        if (!messageKey.isEmpty()) {
            // A later opt-out finds the person by the keys that have no message key.
            keysOn(null, contact, "").forEach(key -> accepted.add(key, row));
        }
        return repeated;
    }

    private static List<String> userKeys(Contact contact, String messageKey) {
        return contact.userId() == null ? List.of() : List.of("user " + contact.userId() + "\n" + messageKey);
    }

    private static String addressKey(String address, String messageKey) {
        return Addresses.keyOf(address) + "\n" + messageKey;
    }

    private static Fault duplicate(String column, int firstRow, String more) {
        return new Fault(column, "is a duplicate of row " + firstRow + ", which alone is sent" + more);
    }
}
