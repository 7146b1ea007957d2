package dev.barid.imports;

import dev.barid.catalog.Channel;
import dev.barid.platform.address.Addresses;
import dev.barid.platform.input.Fault;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.Topic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells when two rows of one file are the same person: by user id, or by address. */
final class People {
    private final FirstRows taken;
    private final FirstRows marked;

    /** Each with a short ending for its keys, as hashing those is most of the work. */
    private final Map<Topic, String> topicsMarked = new LinkedHashMap<>();

    private boolean markedLate;

    People(Path scratch) {
        this.taken = new FirstRows(scratch);
        this.marked = new FirstRows(scratch);
    }

    /** A no holds for the person's other rows too, before this one or after. */
    void mark(int row, Contact contact, Topic topic) {
        topicsMarked.putIfAbsent(topic, "#" + topicsMarked.size());
        String ending = topicsMarked.get(topic);
        keysOn(topic.channel(), contact).forEach(key -> {
            markedLate |= taken.rowOf(key) != FirstRows.NONE && marked.rowOf(key + ending) == FirstRows.NONE;
            marked.add(key + ending, row);
        });
    }

    /** Whether a row has marked someone who had been taken already. */
    boolean anyMarkedLate() {
        return markedLate;
    }

    /** What is known already, and whatever else the rows so far say that this person refuses. */
    List<Topic> refusedBy(Contact contact, List<Topic> known) {
        var refused = new ArrayList<>(known);
        for (Topic topic : topicsMarked.keySet()) {
            if (!known.contains(topic) && rowMarking(contact, topic).isPresent()) {
                refused.add(topic);
            }
        }
        return refused;
    }

    Optional<Integer> rowMarking(Contact contact, Topic topic) {
        String ending = topicsMarked.get(topic);
        return rowsIn(marked, keysOn(topic.channel(), contact).map(key -> key + ending))
                .findFirst();
    }

    /** A no to e-mail does not pass to someone who only shares the phone. */
    private static Stream<String> keysOn(@Nullable Channel channel, Contact contact) {
        Stream<String> addresses = channel == null ? contact.addresses().stream() : contact.addressOn(channel).stream();
        return Stream.concat(userKeys(contact, ""), addresses.map(address -> addressKey(address, "")));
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
        // Also without the message, which is how a later mark finds the person.
        Stream.of(message, "").distinct().flatMap(some -> keysOf(contact, some)).forEach(key -> taken.add(key, row));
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
        return Addresses.keyOf(address) + "\n" + message;
    }

    private static Fault duplicate(String column, int firstRow, String more) {
        return new Fault(column, "is a duplicate of row " + firstRow + ", which alone is sent" + more);
    }
}
