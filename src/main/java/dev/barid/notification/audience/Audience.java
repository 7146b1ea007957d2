package dev.barid.notification.audience;

import dev.barid.catalog.Tenant;
import dev.barid.platform.table.Column;
import dev.barid.recipient.Contact;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A snapshot of recipients, which never changes.
 *
 * @param zones how many members each zone has; {@link #NO_ZONE} holds those whose zone is unknown
 * @param columns the {@link Column#plain} headings of what is no field of a recipient
 */
public record Audience(UUID id, Instant createdAt, Map<String, Integer> zones, List<String> columns) {
    public static final String NO_ZONE = "";

    public static String zoneOf(Contact contact) {
        return contact.timeZone() == null ? NO_ZONE : contact.timeZone().getId();
    }

    public static ZoneId zoneNamed(String zone, Tenant tenant) {
        return zone.equals(NO_ZONE) ? tenant.timeZone() : ZoneId.of(zone);
    }

    public int size() {
        return zones.values().stream().mapToInt(Integer::intValue).sum();
    }

    public int withoutZone() {
        return zones.getOrDefault(NO_ZONE, 0);
    }

    public boolean hasColumnFor(String param) {
        return columns.contains(Column.plain(param));
    }
}
