package dev.barid.imports;

import dev.barid.platform.input.Fault;
import dev.barid.recipient.Contact;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Tells when two rows of one file are the same person: by user id, or by address. */
final class People {
    private final FirstRows taken;
    private final FirstRows marked;

    People(Path scratch) {
        this.taken = new FirstRows(scratch);
        this.marked = new FirstRows(scratch);
    }

    /** Returns the earlier rows that were taken for this person. */
    List<Integer> markOptedOut(int row, Contact contact) {
        keysOf(contact, "").forEach(key -> marked.add(key, row));
        return rowsIn(taken, keysOf(contact, "")).toList();
    }

    Optional<Fault> markedBefore(Contact contact) {
        return rowsIn(marked, keysOf(contact, ""))
                .findFirst()
                .map(row -> new Fault("", "is the person whom row " + row + " marks as opted out"));
    }

    /**
     * A row with an earlier row's user id, or with neither a user id nor an address of its own, is that person again, and
     * is at fault. One that only shares addresses, as a household does its phone, is taken, and those are returned.
     *
     * @param message tells one person's messages apart
     * @param notes hears of a user who has no address of their own
     */
    List<String> take(int row, Contact contact, String message, Consumer<Fault> faults, Consumer<Fault> notes) {
        List<String> addresses = contact.addresses();
        List<String> repeated = addresses.stream()
                .filter(address -> taken.rowOf(addressKey(address, message)) != FirstRows.NONE)
                .toList();
        Optional<Integer> sameUser = rowsIn(taken, userKeys(contact, message)).findFirst();
        if (sameUser.isPresent()) {
            faults.accept(duplicate("user_id", sameUser.get(), ""));
            return repeated;
        }
        if (!addresses.isEmpty() && repeated.size() == addresses.size()) {
            String column = contact.phone() == null ? "email" : "phone";
            int first = taken.rowOf(addressKey(addresses.get(0), message));
            if (contact.userId() == null) {
                faults.accept(duplicate(column, first, ""));
                return repeated;
            }
            notes.accept(duplicate(column, first, " there; this user is kept for push and the inbox"));
        }
        keysOf(contact, message).forEach(key -> taken.add(key, row));
        return repeated;
    }

    private static Stream<Integer> rowsIn(FirstRows rows, Stream<String> keys) {
        return keys.map(rows::rowOf).filter(row -> row != FirstRows.NONE);
    }

    private static Stream<String> keysOf(Contact contact, String message) {
        return Stream.concat(
                userKeys(contact, message), contact.addresses().stream().map(address -> addressKey(address, message)));
    }

    private static Stream<String> userKeys(Contact contact, String message) {
        return Stream.ofNullable(contact.userId()).map(id -> "user " + id + "\n" + message);
    }

    private static String addressKey(String address, String message) {
        return address.toLowerCase(Locale.ROOT) + "\n" + message;
    }

    private static Fault duplicate(String column, int firstRow, String more) {
        return new Fault(column, "is a duplicate of row " + firstRow + ", which alone is sent" + more);
    }
}
