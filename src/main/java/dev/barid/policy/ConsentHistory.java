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

/** @param events of one person, whether by user id or by address, oldest first */
public record ConsentHistory(List<ConsentEvent> events) {
    /** Numbers are given out again and mailboxes reopened, so proof of a dead address does not last. */
    private static final Duration INACTIVE_FOR = Duration.ofDays(30);

    /** @param isOwnSender whether the message could go out from that sender */
    public ConsentStatus statusFor(
            SendingRules rules, Channel channel, Predicate<String> isOwnSender, Instant acceptedAt, Instant now) {
        // A STOP to any number ends marketing on every account.
        // Transactional work ends only by a STOP to its own sender.
        List<ConsentEvent> refusals = activeOptOutsAmong(event -> event.appliesTo(channel, rules)).stream()
                .filter(optOut -> optOut.sender() == null
                        || rules.trafficClass() != TrafficClass.TRANSACTIONAL
                        || isOwnSender.test(optOut.sender()))
                .toList();
        return new ConsentStatus(
                refusals,
                events.stream()
                        .anyMatch(
                                event -> event.answer() == ConsentEvent.Answer.YES && event.appliesTo(channel, rules)),
                events.stream()
                        .anyMatch(event -> event.answer() == ConsentEvent.Answer.ERASED
                                && !event.at().isBefore(acceptedAt)),
                isInactive(channel, rules, now));
    }

    /** Each no that stands against all of this. A null stands for all. */
    public List<ConsentEvent> optOutsCovering(
            @Nullable Channel channel, @Nullable String category, @Nullable String type) {
        return activeOptOutsAmong(event -> event.covers(channel, category, type));
    }

    private List<ConsentEvent> activeOptOutsAmong(Predicate<ConsentEvent> relevant) {
        var standing = new ArrayList<ConsentEvent>();
        for (ConsentEvent event : events) {
            if (relevant.test(event)) {
                standing.removeIf(event::cancels);
                if (event.answer() == ConsentEvent.Answer.NO) {
                    standing.add(event);
                }
            }
        }
        return standing;
    }

    /** Each no that stands against some of what it names. */
    public List<ConsentEvent> optOuts() {
        return events.stream()
                .filter(event -> optOutsCovering(event.channel(), event.category(), event.type())
                        .contains(event))
                .distinct()
                .toList();
    }

    /** Whether it is on record already, with nothing since that it would overrule. */
    public boolean alreadyRecords(ConsentEvent event) {
        boolean said = false;
        for (ConsentEvent earlier : events) {
            if (earlier.answer() != event.answer()) {
                said = false;
            } else if (earlier.via() == event.via() && earlier.hasSameScopeAs(event)) {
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
        for (ConsentEvent event : events) {
            if (event.answer() == ConsentEvent.Answer.INVALID_ADDRESS
                    || (event.answer() == ConsentEvent.Answer.UNREACHABLE && rules.respectsOptOuts())) {
                inactive = now.isBefore(event.at().plus(INACTIVE_FOR));
            } else if (event.channel() == channel && provesAddressIsLive(event)) {
                inactive = false;
            }
        }
        return inactive;
    }

    private static boolean provesAddressIsLive(ConsentEvent event) {
        return event.answer() == ConsentEvent.Answer.YES
                ? event.via() != ConsentEvent.Via.IMPORT
                : event.answer() == ConsentEvent.Answer.WITHDRAWN && event.sender() != null;
    }
}
