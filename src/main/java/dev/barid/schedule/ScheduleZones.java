package dev.barid.schedule;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Cron;
import dev.barid.notification.intake.NotificationRequest;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.UserDirectory;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time zones in which a schedule's cron expression is read. */
final class ScheduleZones {
    /** A topic's subscribers can be anywhere, and come and go between two occurrences. */
    private static final List<ZoneId> EVERYWHERE =
            ZoneId.getAvailableZoneIds().stream().map(ZoneId::of).toList();

    private ScheduleZones() {}

    /** @param zone the schedule's, or null for each recipient's own */
    static Instant next(
            Cron cron,
            @Nullable ZoneId zone,
            Instant after,
            Tenant tenant,
            NotificationRequest request,
            UserDirectory directory) {
        if (zone != null) {
            return cron.next(after, zone);
        }
        return request.topic() != null
                ? nextAnywhere(cron, after)
                : earliest(
                        cron,
                        after,
                        request.members().stream()
                                .map(member -> zoneOf(member, tenant, directory))
                                .distinct());
    }

    static Instant nextAnywhere(Cron cron, Instant after) {
        return earliest(cron, after, EVERYWHERE.stream());
    }

    private static Instant earliest(Cron cron, Instant after, Stream<ZoneId> zones) {
        return zones.map(zone -> cron.next(after, zone))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    static ZoneId zoneOf(AudienceMember member, Tenant tenant, UserDirectory directory) {
        return requireNonNullElse(
                directory.complete(tenant.name(), member.contact()).timeZone(), tenant.timeZone());
    }
}
