package dev.barid.recipient.consent;

import dev.barid.catalog.Channel;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.SendingRules;
import dev.barid.policy.ConsentHistory;
import dev.barid.policy.ConsentStatus;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The consent, time zone and quiet hours of a delivery's recipient.
 *
 * @param histories the recipient's own, and then those of other users whose profiles hold the address
 */
public record RecipientContext(
        List<ConsentHistory> histories,
        @Nullable ZoneId zone,
        @Nullable QuietHours quietHours) {
    /** A recipient with no profile and no consent event, as most are. */
    static final RecipientContext UNKNOWN = new RecipientContext(List.of(ConsentHistory.EMPTY), null, null);

    /** See {@link ConsentHistory#statusFor}. */
    public ConsentStatus consentFor(
            SendingRules rules, Channel channel, Predicate<String> isOwnSender, Instant acceptedAt, Instant now) {
        ConsentStatus status = histories.get(0).statusFor(rules, channel, isOwnSender, acceptedAt, now);
        for (int other = 1; other < histories.size(); other++) {
            status = status.and(histories.get(other).statusFor(rules, channel, isOwnSender, acceptedAt, now));
        }
        return status;
    }
}
