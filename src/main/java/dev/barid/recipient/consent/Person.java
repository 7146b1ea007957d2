package dev.barid.recipient.consent;

import dev.barid.catalog.QuietHours;
import dev.barid.policy.ConsentHistory;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of whoever a message is for.
 *
 * @param histories the recipient's own, and then those of other users whose profiles hold the address
 */
public record Person(
        List<ConsentHistory> histories,
        @Nullable ZoneId zone,
        @Nullable QuietHours quietHours) {}
