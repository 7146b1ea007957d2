package dev.barid.notification.model;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.ConsentScope;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The channels on which a file says that its person is not to get one type. */
public record FileOptOuts(SendingRules rules, Set<Channel> channels) {
    public static FileOptOuts of(List<ConsentScope> refused, SendingRules rules) {
        if (refused.isEmpty() || !rules.respectsOptOuts()) {
            return new FileOptOuts(rules, Set.of());
        }
        return new FileOptOuts(
                rules,
                Stream.of(Channel.values())
                        .filter(channel -> refused.stream()
                                .anyMatch(scope -> scope.event(
                                                ConsentEvent.Answer.NO, ConsentEvent.Via.IMPORT, Instant.EPOCH)
                                        .appliesTo(channel, rules)))
                        .collect(toSet()));
    }

    /** Someone who has no address on a refused channel still gets a fallback that is not refused. */
    public boolean suppresses(Channel channel, Addressee addressee) {
        return channels.contains(channel)
                && (addressee.addressOn(channel).isPresent() || channels.containsAll(rules.fallbackChainFrom(channel)));
    }

    /** For a delivery on this channel: without the refused addresses, so that no fallback goes to one. */
    public Addressee withoutOptedOutAddresses(Addressee addressee, Channel channel) {
        if (channels.isEmpty()) {
            return addressee;
        }
        Predicate<Channel> stays = other -> other == channel || !channels.contains(other);
        Contact contact = addressee.contact();
        return new Addressee(
                new Contact(
                        contact.userId(),
                        stays.test(Channel.SMS) ? contact.phone() : null,
                        stays.test(Channel.EMAIL) ? contact.email() : null,
                        contact.timeZone(),
                        contact.locale()),
                stays.test(Channel.PUSH) ? addressee.devices() : List.of(),
                addressee.params());
    }
}
