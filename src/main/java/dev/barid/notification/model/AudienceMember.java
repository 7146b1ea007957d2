package dev.barid.notification.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.ConsentScope;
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
public record AudienceMember(
        @JsonProperty("row") int row,
        @JsonProperty("contact") Contact contact,
        @JsonProperty("columns") Params columns,
        @JsonProperty("repeated") List<String> repeated,
        @JsonProperty("opted_out") boolean optedOut,

        @JsonProperty("refused") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<ConsentScope> refused) {
    public AudienceMember {
        refused = requireNonNullElse(refused, List.of());
    }

    public static AudienceMember of(int row, Contact contact, Params columns) {
        return new AudienceMember(row, contact, columns, List.of(), false, List.of());
    }

    /** An erased member keeps its place, so that cursors and counts still hold. */
    public static List<AudienceMember> blankErased(Predicate<Contact> erased, List<AudienceMember> members) {
        return members.stream()
                .map(member -> erased.test(member.contact) ? of(member.row, Contact.NOBODY, Params.NONE) : member)
                .toList();
    }

    public AudienceMember asOptedOut() {
        return new AudienceMember(row, contact, columns, repeated, true, refused);
    }

    public AudienceMember withRepeated(List<String> addresses) {
        return new AudienceMember(row, contact, columns, addresses, optedOut, refused);
    }

    public AudienceMember withRefused(List<ConsentScope> scopes) {
        return new AudienceMember(row, contact, columns, repeated, optedOut, scopes);
    }

    public AudienceMember withColumns(Params others) {
        return new AudienceMember(row, contact, others, repeated, optedOut, refused);
    }

    public FileOptOuts optOutsFrom(SendingRules rules) {
        return FileOptOuts.of(optedOut ? List.of(ConsentScope.EVERYTHING) : refused, rules);
    }

    @Override
    public String toString() {
        return "Member[" + row + "]";
    }
}
