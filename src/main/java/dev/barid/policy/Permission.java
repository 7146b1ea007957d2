package dev.barid.policy;

import dev.barid.catalog.SendingRules;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is on record about contacting one address with one type.
 *
 * @param refusals each no that stands against it
 * @param erased the person was erased after the notification was accepted
 * @param inactive a provider has proof that the address is dead
 */
public record Permission(List<Word> refusals, boolean given, boolean erased, boolean inactive) {
    public boolean allows(SendingRules rules) {
        return !refuses(rules) && !lacksYesTo(rules);
    }

    boolean refuses(SendingRules rules) {
        return !refusals.isEmpty() && rules.heedsOptOuts();
    }

    boolean lacksYesTo(SendingRules rules) {
        return rules.optIn() && !given;
    }

    public Permission withEndpointGone() {
        return new Permission(refusals, given, erased, true);
    }

    /** Where an address is several people's, a no from any of them counts. */
    public Permission and(Permission other) {
        return new Permission(
                Stream.concat(refusals.stream(), other.refusals.stream()).toList(),
                given || other.given,
                erased,
                inactive);
    }
}
