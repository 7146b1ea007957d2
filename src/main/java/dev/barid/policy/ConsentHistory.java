package dev.barid.policy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** @param words of one person, whether by user id or by address, oldest first */
public record ConsentHistory(List<Word> words) {
    /** Numbers are given out again and mailboxes reopened, so proof of a dead address does not last. */
    private static final Duration INACTIVE_FOR = Duration.ofDays(30);

    /** @param isOwnSender whether the message could go out from that sender */
    public Permission permissionFor(
            SendingRules rules, Channel channel, Predicate<String> isOwnSender, Instant acceptedAt, Instant now) {
        // A STOP to any number ends marketing on every account.
        // Transactional work ends only by a STOP to its own sender.
        List<Word> refusals = standingAmong(word -> word.concerns(channel, rules)).stream()
                .filter(no -> no.sender() == null
                        || rules.trafficClass() != TrafficClass.TRANSACTIONAL
                        || isOwnSender.test(no.sender()))
                .toList();
        return new Permission(
                refusals,
                words.stream().anyMatch(word -> word.answer() == Word.Answer.YES && word.concerns(channel, rules)),
                words.stream()
                        .anyMatch(word -> word.answer() == Word.Answer.ERASED
                                && !word.at().isBefore(acceptedAt)),
                isInactive(channel, rules, now));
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

    /**
     * A yes for the channel, or a START, shows that someone is there after all. Repeated failures are no proof, so they
     * lock nobody out of login codes and the like.
     */
    private boolean isInactive(Channel channel, SendingRules rules, Instant now) {
        boolean inactive = false;
        for (Word word : words) {
            if (word.answer() == Word.Answer.INVALID_ADDRESS
                    || (word.answer() == Word.Answer.UNREACHABLE && rules.heedsOptOuts())) {
                inactive = now.isBefore(word.at().plus(INACTIVE_FOR));
            } else if (word.channel() == channel && showsSomeoneIsThere(word)) {
                inactive = false;
            }
        }
        return inactive;
    }

    private static boolean showsSomeoneIsThere(Word word) {
        return word.answer() == Word.Answer.YES
                ? word.voice() != Word.Voice.IMPORT
                : word.answer() == Word.Answer.WITHDRAWN && word.sender() != null;
    }
}
