package dev.barid.campaign;

import static java.util.Objects.requireNonNullElse;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceWriter;
import dev.barid.audience.TopicStore;
import dev.barid.audience.TopicStore.Subscriber;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.Params;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHasher;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the selected subscribers of a topic, a page at a time. */
@Component
public class TopicAudiences {
    /** As many subscribers as a request may list. */
    public static final int MAX_SMALL = 1_000;

    private static final int PAGE_SIZE = 10_000;

    /** @param next the user id to go on after; null after the last page */
    private record Selected(
            List<Subscriber> subscribers, @Nullable String next) {}

    private final TopicStore store;
    private final IdentityHasher hasher;

    TopicAudiences(TopicStore store, IdentityHasher hasher) {
        this.store = store;
        this.hasher = hasher;
    }

    /** Empty if the topic is not small. */
    public Optional<List<AudienceMember>> membersIfSmall(Tenant tenant, TopicSelection selection) {
        Selected page = read(tenant, selection, "", MAX_SMALL + 1, false);
        var members = new ArrayList<AudienceMember>();
        page.subscribers().forEach(subscriber -> members.add(memberOf(subscriber, members.size() + 1)));
        return page.next() == null ? Optional.of(members) : Optional.empty();
    }

    /** Writes them all as an unpublished audience. Needs no transaction. */
    public Audience draft(AudienceWriter writer, Tenant tenant, TopicSelection selection, Schedule schedule) {
        Optional<String> after = Optional.of("");
        while (after.isPresent()) {
            after = copyPage(writer, tenant, selection, schedule, after.get());
        }
        return writer.finish(List.of());
    }

    /** Returns the user id to go on after, or empty at the end. */
    Optional<String> copyPage(
            AudienceWriter writer, Tenant tenant, TopicSelection selection, Schedule schedule, String after) {
        boolean byZone = schedule.local() != null;
        Selected page = read(tenant, selection, after, PAGE_SIZE, byZone);
        for (Subscriber subscriber : page.subscribers()) {
            ZoneId zone = byZone ? subscriber.zone() : null;
            writer.add(memberOf(subscriber, writer.size() + 1), zone == null ? Audience.NO_ZONE : zone.getId());
        }
        return Optional.ofNullable(page.next());
    }

    private Selected read(Tenant tenant, TopicSelection selection, String after, int limit, boolean withZones) {
        Occurrence occurrence = selection.occurrence();
        List<Subscriber> rows =
                store.subscribers(tenant.name(), selection.topic(), after, limit, withZones || occurrence != null);
        var dueZones = new HashMap<ZoneId, Boolean>();
        return new Selected(
                rows.stream()
                        .filter(row -> occurrence == null
                                || dueZones.computeIfAbsent(
                                        requireNonNullElse(row.zone(), tenant.timeZone()), occurrence::isDueIn))
                        .filter(row -> selection.except().isEmpty()
                                || !selection.except().contains(hasher.ofUser(row.userId())))
                        .toList(),
                rows.size() < limit ? null : rows.get(limit - 1).userId());
    }

    private static AudienceMember memberOf(Subscriber subscriber, int row) {
        return AudienceMember.of(row, Contact.ofUser(subscriber.userId()), Params.NONE);
    }
}
