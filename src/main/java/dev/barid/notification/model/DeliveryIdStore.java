package dev.barid.notification.model;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists notifications' deliveries from their ranges of ids, and so without reading one. Retention may have removed some. */
@Component
public class DeliveryIdStore {
    public static final int IDS_PER_STATEMENT = 2_000;

    private record Range(UUID notification, UUID first, UUID last) {}

    private record Member(UUID notification, UUID id) {}

    private final JdbcClient jdbc;
    private final NotificationRows notifications;
    private final Partitions partitions;
    private final Shards shards;

    DeliveryIdStore(JdbcClient jdbc, NotificationRows notifications, Partitions partitions, Shards shards) {
        this.jdbc = jdbc;
        this.notifications = notifications;
        this.partitions = partitions;
        this.shards = shards;
    }

    /** In their order. */
    public List<UUID> idsAfter(UUID notification, UUID after, int limit) {
        return membersOf(List.of(notification), after, limit).stream()
                .map(Member::id)
                .toList();
    }

    /**
     * Returns the notifications that have a delivery which passes a test. It looks no further into one that has.
     *
     * @param passing is given some deliveries' ids, and returns those of them that pass
     */
    @CanIgnoreReturnValue
    public Set<UUID> withAny(Collection<UUID> among, Function<List<UUID>, Collection<UUID>> passing) {
        var found = new HashSet<UUID>();
        var open = new TreeSet<>(Ids.ORDER);
        open.addAll(among);
        UUID after = Ids.MIN;
        while (!open.isEmpty()) {
            // One that did not fit into the last batch is finished by itself.
            List<UUID> asked = after.equals(Ids.MIN) ? List.copyOf(open) : List.of(open.first());
            List<Member> batch = membersOf(asked, after, IDS_PER_STATEMENT);
            Map<UUID, UUID> owners = batch.stream().collect(toMap(Member::id, Member::notification));
            if (!batch.isEmpty()) {
                passing.apply(List.copyOf(owners.keySet())).forEach(id -> found.add(owners.get(id)));
            }
            if (batch.size() < IDS_PER_STATEMENT) {
                asked.forEach(open::remove);
                after = Ids.MIN;
            } else {
                Member last = batch.get(batch.size() - 1);
                boolean settled = found.contains(last.notification());
                open.headSet(last.notification(), settled).clear();
                after = settled ? Ids.MIN : last.id();
            }
        }
        return found;
    }

    private List<Member> membersOf(List<UUID> wanted, UUID after, int limit) {
        var ranges = new ArrayList<>(rangesIn("delivery_range", "first_id", "last_id", wanted, after, limit));
        Set<UUID> seen = ranges.stream().map(Range::notification).collect(toSet());
        List<UUID> unseen = wanted.stream().filter(not(seen::contains)).toList();
        List<UUID> past = unseen.isEmpty() ? unseen : notifications.notCurrent(unseen);
        if (!past.isEmpty()) {
            shards.awaitCommits(past);
            ranges.addAll(rangesIn("past_range", "first_id", "last_id", past, after, limit));
        }
        if (partitions.holdEarlierRows()) {
            ranges.addAll(rangesIn("delivery_v10", "id", "id", wanted, after, limit));
        }
        ranges.sort(comparing(Range::notification, Ids.ORDER).thenComparing(Range::last, Ids.ORDER));
        var members = new ArrayList<Member>();
        for (Range range : ranges.stream().distinct().toList()) {
            Ids.upTo(range.first(), range.last())
                    .filter(id -> Ids.ORDER.compare(id, after) > 0)
                    .limit(limit - members.size())
                    .forEach(id -> members.add(new Member(range.notification(), id)));
        }
        return members;
    }

    private List<Range> rangesIn(String table, String first, String last, List<UUID> wanted, UUID after, int limit) {
        return jdbc.sql("""
                        SELECT notification_id, %2$s AS first, %3$s AS last FROM %1$s
                        WHERE notification_id = ANY(:ids) AND %3$s > :after ORDER BY notification_id, %3$s LIMIT :limit
                        """.formatted(table, first, last))
                .param("ids", SqlArrays.ids(wanted))
                .param("after", after)
                .param("limit", limit)
                .query(Row.mapper(row -> new Range(row.id("notification_id"), row.id("first"), row.id("last"))))
                .list();
    }
}
