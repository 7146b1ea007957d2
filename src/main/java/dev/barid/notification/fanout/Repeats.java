package dev.barid.notification.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.notification.Addressee;
import dev.barid.notification.Member;
import dev.barid.platform.address.Addresses;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Among the recipients of one request, two with the same address and parameters would get the same message. */
public final class Repeats {
    private record Message(Channel channel, String address, Params params) {}

    private final Set<Message> seen = new HashSet<>();
    private final SendingRules rules;

    public Repeats(SendingRules rules) {
        this.rules = rules;
    }

    public Member mark(Member member, Addressee reachable) {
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
        return rules.chainFrom(first).stream()
                .filter(channel -> addressee.addressOn(channel).isPresent())
                .flatMap(channel -> addressee.contact().addressOn(channel).stream())
                .findFirst();
    }
}
