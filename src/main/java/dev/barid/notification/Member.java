package dev.barid.notification;

import dev.barid.catalog.Params;
import dev.barid.recipient.Contact;
import java.util.List;
import java.util.function.Predicate;

/**
 * One recipient, as a request or a file gave it.
 *
 * @param row its row in the file, or its place in the request from 1
 * @param columns its own parameters, among whatever else the file holds
 * @param repeated its addresses at which an earlier recipient gets the same message
 * @param optedOut a later row of its file marks the same person so
 */
public record Member(int row, Contact contact, Params columns, List<String> repeated, boolean optedOut) {
    public static Member of(int row, Contact contact, Params columns) {
        return new Member(row, contact, columns, List.of(), false);
    }

    /** An erased member keeps its place, so that cursors and counts still hold. */
    public static List<Member> without(Predicate<Contact> erased, List<Member> members) {
        return members.stream()
                .map(member -> erased.test(member.contact) ? of(member.row, Contact.NOBODY, Params.NONE) : member)
                .toList();
    }

    public Member asOptedOut() {
        return new Member(row, contact, columns, repeated, true);
    }

    public Member withRepeated(List<String> addresses) {
        return new Member(row, contact, columns, addresses, optedOut);
    }

    @Override
    public String toString() {
        return "Member[" + row + "]";
    }
}
