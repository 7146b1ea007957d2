package dev.barid.audience;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.Contact;
import dev.barid.tabular.model.Column;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A list of recipients, from an uploaded file or a request. Members are never added to it later.
 *
 * @param zones how many members each zone has; {@link #NO_ZONE} holds those whose zone is unknown
 * @param columns the {@linkplain Column#normalize normalised} headings of the columns that can fill parameters
 * @param wiped the columns that held secrets, and have been removed
 */
public record Audience(
        @JsonProperty("id") UUID id,
        @JsonProperty("created_at") Instant createdAt,
        @JsonProperty("zones") Map<String, Integer> zones,
        @JsonProperty("columns") List<String> columns,
        @JsonProperty("wiped") List<String> wiped) {
    public static final String NO_ZONE = "";

    public Audience {
        wiped = requireNonNullElse(wiped, List.of());
    }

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

    Audience without(Collection<String> secretColumns) {
        var kept = new ArrayList<>(columns);
        kept.removeAll(secretColumns);
        Stream<String> removed = columns.stream().filter(secretColumns::contains);
        return new Audience(
                id,
                createdAt,
                zones,
                kept,
                Stream.concat(wiped.stream(), removed).toList());
    }

    /** Refuses a type that needs a wiped column, or a default would silently replace each member's own value. */
    public void requireSecretColumns(ParamSpecs params) {
        for (String name : params.byName().keySet()) {
            if (wiped.contains(Column.normalize(name))) {
                throw Problem.invalid(
                        "audience_id",
                        "has lost its secret column " + name + ", which has been sent; upload the file again");
            }
        }
    }

    public boolean hasColumnFor(String param) {
        return columns.contains(Column.normalize(param));
    }
}
