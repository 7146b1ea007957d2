package dev.barid.notification.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.notification.Member;
import dev.barid.recipient.Contact;
import java.util.HashSet;
import java.util.Locale;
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

    /** @param contact the member's, completed from its profile */
    public Member mark(Member member, Contact contact) {
        return member.withRepeated(rules.channels().stream()
                .flatMap(channel -> firstAddress(rules, channel, contact)
                        .filter(address -> !seen.add(new Message(
                                channel,
                                address.equals(contact.email()) ? address.toLowerCase(Locale.ROOT) : address,
                                member.columns())))
                        .stream())
                .toList());
    }

    /** On the channel itself or, for want of an address, on its fallback. */
    static Optional<String> firstAddress(SendingRules rules, Channel first, Contact contact) {
        return rules.chainFrom(first).stream()
                .flatMap(channel -> contact.addressOn(channel).stream())
                .findFirst();
    }
}
