package dev.barid.notification.model;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.consent.ConsentScope;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The channels on which an audience file's consent columns opt one member out of one type. */
public record FileOptOuts(SendingRules rules, Set<Channel> channels) {
    public static FileOptOuts of(List<ConsentScope> optOuts, SendingRules rules) {
        if (optOuts.isEmpty() || !rules.respectsOptOuts()) {
            return new FileOptOuts(rules, Set.of());
        }
        List<ConsentEvent> events = optOuts.stream()
                .map(scope -> scope.event(ConsentEvent.Answer.NO, ConsentEvent.Via.IMPORT, Instant.EPOCH))
                .toList();
        Predicate<Channel> isOptedOut = channel -> events.stream().anyMatch(event -> event.appliesTo(channel, rules));
        return new FileOptOuts(
                rules, Stream.of(Channel.values()).filter(isOptedOut).collect(toSet()));
    }

    /** A member with no address on an opted-out channel is not suppressed, if a fallback channel is allowed. */
    public boolean suppresses(Channel channel, Addressee addressee) {
        return channels.contains(channel)
                && (addressee.addressOn(channel).isPresent() || channels.containsAll(rules.fallbackChainFrom(channel)));
    }

    /** Removes the addresses of the other opted-out channels, so that no fallback of this delivery goes to them. */
    public Addressee withoutOptedOutAddresses(Addressee addressee, Channel channel) {
        if (channels.isEmpty()) {
            return addressee;
        }
        Predicate<Channel> stays = other -> other == channel || !channels.contains(other);
        return new Addressee(
                addressee.contact().withAddressesOn(stays),
                stays.test(Channel.PUSH) ? addressee.devices() : List.of(),
                addressee.params());
    }
}
