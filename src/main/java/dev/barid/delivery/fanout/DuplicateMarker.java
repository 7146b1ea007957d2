package dev.barid.delivery.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.infra.address.Addresses;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Among the recipients of one request, two with the same address and parameters would get the same message. */
public final class DuplicateMarker {
    private record Message(Channel channel, String address, Params params) {}

    private final Set<Message> seen = new HashSet<>();
    private final SendingRules rules;

    public DuplicateMarker(SendingRules rules) {
        this.rules = rules;
    }

    public AudienceMember mark(AudienceMember member, Addressee reachable) {
        return member.withRepeated(rules.channels().stream()
                .flatMap(channel -> firstAddress(rules, channel, reachable)
                        .filter(address -> !seen.add(new Message(
                                channel,
                                reachable.contact().addresses().contains(address) ? Addresses.keyOf(address) : address,
                                member.columns())))
                        .stream())
                .toList());
    }

    /** On the channel itself or, for want of an address, on its fallback. A user's devices go by the user id. */
    static Optional<String> firstAddress(SendingRules rules, Channel first, Addressee addressee) {
        return rules.fallbackChainFrom(first).stream()
                .filter(channel -> addressee.addressOn(channel).isPresent())
                .flatMap(channel -> addressee.contact().addressOn(channel).stream())
                .findFirst();
    }
}
