package dev.barid.policy;

import dev.barid.catalog.SendingRules;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is on record about contacting one address with one type.
 *
 * @param optOuts each no that stands against it
 * @param erased the person was erased after the notification was accepted
 * @param addressInactive a provider has proof that the address is dead
 */
public record ConsentStatus(List<ConsentEvent> optOuts, boolean optedIn, boolean erased, boolean addressInactive) {
    public boolean allows(SendingRules rules) {
        return !isOptedOutOf(rules) && !lacksOptInFor(rules);
    }

    boolean isOptedOutOf(SendingRules rules) {
        return !optOuts.isEmpty() && rules.respectsOptOuts();
    }

    boolean lacksOptInFor(SendingRules rules) {
        return rules.optIn() && !optedIn;
    }

    public ConsentStatus withAddressInactive() {
        return new ConsentStatus(optOuts, optedIn, erased, true);
    }

    /** Where an address is several people's, a no from any of them counts. */
    public ConsentStatus and(ConsentStatus other) {
        return new ConsentStatus(
                Stream.concat(optOuts.stream(), other.optOuts.stream()).toList(),
                optedIn || other.optedIn,
                erased,
                addressInactive);
    }
}
