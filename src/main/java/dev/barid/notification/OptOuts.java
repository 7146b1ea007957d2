package dev.barid.notification;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.Topic;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The channels on which a file says that its person is not to get one type. */
public record OptOuts(SendingRules rules, Set<Channel> channels) {
    public static OptOuts of(List<Topic> refused, SendingRules rules) {
        if (refused.isEmpty() || !rules.heedsOptOuts()) {
            return new OptOuts(rules, Set.of());
        }
        return new OptOuts(
                rules,
                Stream.of(Channel.values())
                        .filter(channel -> refused.stream()
                                .anyMatch(topic -> topic.word(Word.Answer.NO, Word.Voice.IMPORT, Instant.EPOCH)
                                        .concerns(channel, rules)))
                        .collect(toSet()));
    }

    /** Someone who has no address on a refused channel still gets a fallback that is not refused. */
    public boolean stop(Channel channel, Addressee addressee) {
        return channels.contains(channel)
                && (addressee.addressOn(channel).isPresent() || channels.containsAll(rules.chainFrom(channel)));
    }

    /** For a delivery on this channel: without the refused addresses, so that no fallback goes to one. */
    public Addressee restrict(Addressee addressee, Channel channel) {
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
