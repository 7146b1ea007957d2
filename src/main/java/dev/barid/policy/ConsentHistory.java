package dev.barid.policy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** @param words of one person, whether by user id or by address, oldest first */
public record ConsentHistory(List<Word> words) {
    /** Numbers are given out again and mailboxes reopened, so proof of a dead address does not last. */
    private static final Duration INACTIVE_FOR = Duration.ofDays(30);

    /** @param ownSenders those that the message could go out from */
    public Permission permissionFor(
            SendingRules rules, Channel channel, Supplier<Set<String>> ownSenders, Instant acceptedAt, Instant now) {
        // A STOP to any number ends marketing on every account.
        // Transactional work ends only by a STOP to its own sender.
        boolean refused = refusalsOf(channel, rules).stream()
                .anyMatch(no -> no.sender() == null
                        || rules.trafficClass() != TrafficClass.TRANSACTIONAL
                        || ownSenders.get().contains(no.sender()));
        return new Permission(
                refused,
                hasYesTo(channel, rules),
                words.stream()
                        .anyMatch(word -> word.answer() == Word.Answer.ERASED
                                && !word.at().isBefore(acceptedAt)),
                isInactive(channel, now));
    }

    public boolean hasYesTo(Channel channel, SendingRules rules) {
        return words.stream().anyMatch(word -> word.answer() == Word.Answer.YES && word.concerns(channel, rules));
    }

    public List<Word> refusalsOf(Channel channel, SendingRules rules) {
        return standingAmong(word -> word.concerns(channel, rules));
    }

    /** Each no that stands against all of this. A null stands for all. */
    public List<Word> refusalsNaming(@Nullable Channel channel, @Nullable String category, @Nullable String type) {
        return standingAmong(word -> word.covers(channel, category, type));
    }

    private List<Word> standingAmong(Predicate<Word> relevant) {
        var standing = new ArrayList<Word>();
        for (Word word : words) {
            if (relevant.test(word)) {
                standing.removeIf(word::lifts);
                if (word.answer() == Word.Answer.NO) {
                    standing.add(word);
                }
            }
        }
        return standing;
    }

    /** Each no that stands against some of what it names. */
    public List<Word> refusals() {
        return words.stream()
                .filter(word -> refusalsNaming(word.channel(), word.category(), word.type())
                        .contains(word))
                .distinct()
                .toList();
    }

    /** Whether it is on record already, with nothing since that it would overrule. */
    public boolean endsWith(Word word) {
        boolean said = false;
        for (Word earlier : words) {
            if (earlier.answer() != word.answer()) {
                said = false;
            } else if (earlier.voice() == word.voice() && earlier.hasScopeOf(word)) {
                said = true;
            }
        }
        return said;
    }

    /** A yes for the channel shows that someone is there after all. */
    private boolean isInactive(Channel channel, Instant now) {
        boolean inactive = false;
        for (Word word : words) {
            if (word.answer() == Word.Answer.INVALID_ADDRESS) {
                inactive = now.isBefore(word.at().plus(INACTIVE_FOR));
            } else if (word.answer() == Word.Answer.YES
                    && word.voice() != Word.Voice.IMPORT
                    && word.channel() == channel) {
                inactive = false;
            }
        }
        return inactive;
    }
}
