package dev.barid.delivery.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.infra.address.Addresses;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.UserDirectory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** Marks the recipients of one request who have the same address and parameters as an earlier recipient. */
public final class DuplicateMarker {
    private record Message(Channel channel, String address, Params params) {}

    private DuplicateMarker() {}

    public static List<AudienceMember> mark(
            String tenant, SendingRules rules, List<AudienceMember> members, UserDirectory directory) {
        var seen = new HashSet<Message>();
        var marked = new ArrayList<AudienceMember>();
        for (AudienceMember member : members) {
            Addressee addressee = Addressee.of(tenant, rules, member, directory);
            var duplicates = new ArrayList<String>();
            for (Channel channel : rules.channels()) {
                firstAddress(rules, channel, addressee).ifPresent(address -> {
                    String key = addressee.contact().addresses().contains(address) ? Addresses.keyOf(address) : address;
                    if (!seen.add(new Message(channel, key, member.columns()))) {
                        duplicates.add(address);
                    }
                });
            }
            marked.add(member.withDuplicateAddresses(duplicates));
        }
        return marked;
    }

    /** The address on the channel, or else on its first fallback that has one. For push, it is the user id. */
    static Optional<String> firstAddress(SendingRules rules, Channel first, Addressee addressee) {
        return rules.fallbackChainFrom(first).stream()
                .filter(channel -> addressee.addressOn(channel).isPresent())
                .flatMap(channel -> addressee.contact().addressOn(channel).stream())
                .findFirst();
    }
}
