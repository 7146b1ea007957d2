package dev.barid.notification.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.recipient.Contact;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentScope;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One recipient, as a request or a file gave it.
 *
 * @param row its row in the file, or its position in the request, from 1
 * @param columns its own parameters, and any other columns of the file
 * @param duplicateAddresses its addresses at which an earlier member gets the same message
 * @param optedOut opted out of everything by a later row of the file; set only in older audiences
 * @param optOutScopes the opt-outs that the file records for this person, in any row
 */
public record AudienceMember(
        @JsonProperty("row") int row,
        @JsonProperty("contact") Contact contact,

        @JsonProperty("columns") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Params columns,

        @JsonProperty("repeated") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> duplicateAddresses,

        @JsonProperty("opted_out") @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean optedOut,

        @JsonProperty("refused") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<ConsentScope> optOutScopes) {
    public AudienceMember {
        columns = requireNonNullElse(columns, Params.NONE);
        duplicateAddresses = requireNonNullElse(duplicateAddresses, List.of());
        optOutScopes = requireNonNullElse(optOutScopes, List.of());
    }

    public static AudienceMember of(int row, Contact contact, Params columns) {
        return new AudienceMember(row, contact, columns, List.of(), false, List.of());
    }

    /** An erased member stays in the list with no data, so that cursors and counts remain valid. */
    public static List<AudienceMember> blankErased(Predicate<Contact> erased, List<AudienceMember> members) {
        return members.stream()
                .map(member -> erased.test(member.contact) ? of(member.row, Contact.NOBODY, Params.NONE) : member)
                .toList();
    }

    public static Stream<UserKey> usersAmong(String tenant, List<AudienceMember> members) {
        return members.stream().flatMap(member -> member.contact.userKeyIn(tenant).stream());
    }

    public AudienceMember asOptedOut() {
        return new AudienceMember(row, contact, columns, duplicateAddresses, true, optOutScopes);
    }

    public AudienceMember withDuplicateAddresses(List<String> addresses) {
        return new AudienceMember(row, contact, columns, addresses, optedOut, optOutScopes);
    }

    public AudienceMember withOptOutScopes(List<ConsentScope> scopes) {
        return new AudienceMember(row, contact, columns, duplicateAddresses, optedOut, scopes);
    }

    public AudienceMember withColumns(Params others) {
        return new AudienceMember(row, contact, others, duplicateAddresses, optedOut, optOutScopes);
    }

    public FileOptOuts optOutsFrom(SendingRules rules) {
        return FileOptOuts.of(optOuts(), rules);
    }

    public List<ConsentScope> optOuts() {
        return optedOut ? List.of(ConsentScope.EVERYTHING) : optOutScopes;
    }

    @Override
    public String toString() {
        return "Member[" + row + "]";
    }
}
