package dev.barid.notification;

import dev.barid.catalog.Params;
import dev.barid.recipient.Contact;
import java.util.List;

/**
 * One recipient, as a request or a file gave it.
 *
 * @param row its row in the file, or its place in the request from 1
 * @param columns its own parameters, among whatever else the file holds
 * @param repeated its addresses at which an earlier recipient gets the same message
 */
public record Member(int row, Contact contact, Params columns, List<String> repeated) {
    public Member withRepeated(List<String> addresses) {
        return new Member(row, contact, columns, addresses);
    }

    @Override
    public String toString() {
        return "Member[" + row + "]";
    }
}
