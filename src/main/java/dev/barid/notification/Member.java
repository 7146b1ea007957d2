package dev.barid.notification;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.Topic;
import java.util.List;
import java.util.function.Predicate;

/**
 * One recipient, as a request or a file gave it.
 *
 * @param row its row in the file, or its place in the request from 1
 * @param columns its own parameters, among whatever else the file holds
 * @param repeated its addresses at which an earlier recipient gets the same message
 * @param optedOut a later row of its file marks the same person so. Only audiences from before {@code refused} have it
 * @param refused what its file says that the person refuses, in this row or another
 */
public record Member(
        @JsonProperty("row") int row,
        @JsonProperty("contact") Contact contact,
        @JsonProperty("columns") Params columns,
        @JsonProperty("repeated") List<String> repeated,
        @JsonProperty("opted_out") boolean optedOut,

        @JsonProperty("refused") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Topic> refused) {
    public Member {
        refused = requireNonNullElse(refused, List.of());
    }

    public static Member of(int row, Contact contact, Params columns) {
        return new Member(row, contact, columns, List.of(), false, List.of());
    }

    /** An erased member keeps its place, so that cursors and counts still hold. */
    public static List<Member> without(Predicate<Contact> erased, List<Member> members) {
        return members.stream()
                .map(member -> erased.test(member.contact) ? of(member.row, Contact.NOBODY, Params.NONE) : member)
                .toList();
    }

    public Member asOptedOut() {
        return new Member(row, contact, columns, repeated, true, refused);
    }

    public Member withRepeated(List<String> addresses) {
        return new Member(row, contact, columns, addresses, optedOut, refused);
    }

    public Member withRefused(List<Topic> topics) {
        return new Member(row, contact, columns, repeated, optedOut, topics);
    }

    public Member withColumns(Params others) {
        return new Member(row, contact, others, repeated, optedOut, refused);
    }

    public OptOuts optOutsFrom(SendingRules rules) {
        return OptOuts.of(optedOut ? List.of(Topic.EVERYTHING) : refused, rules);
    }

    @Override
    public String toString() {
        return "Member[" + row + "]";
    }
}
