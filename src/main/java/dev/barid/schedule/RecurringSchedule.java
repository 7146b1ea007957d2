package dev.barid.schedule;

import dev.barid.campaign.Occurrence;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.input.Cron;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A request that is made at each time of a cron expression.
 *
 * @param id is new each time that the schedule is put
 * @param name the caller's id for it
 * @param zone null for each recipient's own
 * @param notification the request's body, as text
 * @param doneUntil the occurrences up to this instant were sent, or missed for good
 * @param lastError why its latest occurrence was not sent, if it was not
 */
record RecurringSchedule(
        UUID id,
        String tenant,
        String name,
        TrafficClass trafficClass,
        Cron cron,
        @Nullable ZoneId zone,
        Encrypted notification,
        Instant doneUntil,
        Instant nextAt,
        @Nullable UUID lastNotificationId,
        @Nullable String lastError) {
    /** About what one recipient takes of a request. */
    private static final int BYTES_PER_WEIGHT = 50;

    static Lane laneOf(TrafficClass trafficClass) {
        return new Lane("schedules", trafficClass);
    }

    OutboxEntries.Timer timer() {
        return timerAt(nextAt);
    }

    OutboxEntries.Timer timerAt(Instant time) {
        return new OutboxEntries.Timer(
                laneOf(trafficClass), tenant, id, Math.max(1, notification.size() / BYTES_PER_WEIGHT), time);
    }

    JsonNode body(FieldEncryptor encryptor) {
        return Json.MAPPER.readTree(encryptor.decrypt(id, notification, String.class));
    }

    /**
     * All that was missed counts as one occurrence, unless its message would have expired by now. A listed recipient is
     * owed nothing from before the planned time, which a move to another zone would send at the wrong hour.
     */
    Occurrence dueAt(Instant now, Duration ttl, boolean toTopic) {
        return new Occurrence(
                cron, Collections.max(List.of(toTopic ? doneUntil : nextAt.minusMillis(1), now.minus(ttl))), now);
    }

    RecurringSchedule after(Instant now, Instant next, @Nullable UUID sent, @Nullable String error) {
        return new RecurringSchedule(
                id,
                tenant,
                name,
                trafficClass,
                cron,
                zone,
                notification,
                now,
                next,
                sent == null ? lastNotificationId : sent,
                sent == null && error == null ? lastError : error);
    }

    RecurringSchedule with(Encrypted otherNotification) {
        return new RecurringSchedule(
                id,
                tenant,
                name,
                trafficClass,
                cron,
                zone,
                otherNotification,
                doneUntil,
                nextAt,
                lastNotificationId,
                lastError);
    }
}
