package dev.barid.delivery.split;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.infra.address.Addresses;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Marks the recipients of one request who have the same address and parameters as an earlier recipient. */
public final class DuplicateMarker {
    private record Message(Channel channel, String address, Params params) {}

    private final Set<Message> seen = new HashSet<>();
    private final SendingRules rules;

    public DuplicateMarker(SendingRules rules) {
        this.rules = rules;
    }

    public AudienceMember mark(AudienceMember member, Addressee addressee) {
        var repeated = new ArrayList<String>();
        for (Channel channel : rules.channels()) {
            firstAddress(rules, channel, addressee).ifPresent(address -> {
                String key = addressee.contact().addresses().contains(address) ? Addresses.keyOf(address) : address;
                if (!seen.add(new Message(channel, key, member.columns()))) {
                    repeated.add(address);
                }
            });
        }
        return member.withDuplicateAddresses(repeated);
    }

    /** Whether a marked member would get nothing that an earlier member does not get. */
    public static boolean isDuplicateEverywhere(SendingRules rules, AudienceMember member, Addressee addressee) {
        return !member.duplicateAddresses().isEmpty()
                && rules.channels().stream()
                        .flatMap(channel -> firstAddress(rules, channel, addressee).stream())
                        .allMatch(member.duplicateAddresses()::contains);
    }

    /** The address on the channel, or else on its first fallback that has one. For push, it is the user id. */
    static Optional<String> firstAddress(SendingRules rules, Channel first, Addressee addressee) {
        return addressee.firstChannelWithAddress(rules, first).flatMap(addressee.contact()::addressOn);
    }
}
