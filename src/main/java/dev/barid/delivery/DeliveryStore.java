package dev.barid.delivery;

import static java.util.Comparator.comparing;

import dev.barid.infra.db.Shards;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Work;
import dev.barid.queue.WorkStore;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads, locks and writes deliveries wherever they are: in the work queue, which is asked first, or in history. */
@Component
public class DeliveryStore {
    private final WorkStore work;
    private final LaneStore lanes;
    private final DeliveryWork asWork;
    private final HistoryStore history;
    private final JdbcClient jdbc;
    private final Clock clock;
    private final DeliveryRangeStore ranges;
    private final Shards shards;

    DeliveryStore(
            WorkStore work,
            LaneStore lanes,
            DeliveryWork asWork,
            HistoryStore history,
            JdbcClient jdbc,
            Clock clock,
            DeliveryRangeStore ranges,
            Shards shards) {
        this.ranges = ranges;
        this.work = work;
        this.lanes = lanes;
        this.asWork = asWork;
        this.history = history;
        this.jdbc = jdbc;
        this.clock = clock;
        this.shards = shards;
    }

    void insert(List<Delivery> fresh) {
        List<Delivery> ordered = fresh.stream()
                .filter(delivery -> delivery.plan().line() != null)
                .toList();
        if (!ordered.isEmpty()) {
            Iterator<Long> places = lanes.nextPlaces(ordered.size()).iterator();
            ordered.forEach(delivery -> delivery.place = places.next());
        }
        ranges.add(fresh);
        write(fresh, work::add);
    }

    /** For deliveries that this transaction has locked. */
    void update(List<Delivery> deliveries) {
        write(deliveries, work::save);
    }

    /** History goes first, as a large addressee is fetched from the work that is then removed. */
    private void write(List<Delivery> deliveries, Consumer<List<Work>> statement) {
        history.write(deliveries);
        Instant now = clock.instant();
        var kept = new ArrayList<Work>();
        var finished = new ArrayList<UUID>();
        for (Delivery delivery : deliveries) {
            Optional<Work> row = asWork.of(delivery, now);
            row.ifPresent(kept::add);
            if (row.isEmpty() && delivery.hasWork) {
                finished.add(delivery.id());
            }
            delivery.hasWork = row.isPresent();
        }
        statement.accept(kept);
        work.remove(finished);
    }

    /** Whoever waits for locks takes them in the order of the ids, which is also that of the answer. */
    public List<Delivery> lock(Collection<UUID> ids) {
        return withHistory(ids, work.lock(ids));
    }

    /** In the order of their ids. */
    public List<Delivery> read(Collection<UUID> ids) {
        return withHistory(ids, work.read(ids));
    }

    /** Like {@link #lock}, for what sending can do without: while a worker is down, it finds only those that have work. */
    List<Delivery> lockReachable(Collection<UUID> ids) {
        return withHistory(shards.areReachable() ? ids : List.of(), work.lock(ids));
    }

    /** Like {@link #read}, and as forgiving as {@link #lockReachable}. */
    public List<Delivery> readReachable(Collection<UUID> ids) {
        return withHistory(shards.areReachable() ? ids : List.of(), work.read(ids));
    }

    private List<Delivery> withHistory(Collection<UUID> ids, List<Work> rows) {
        var found = new ArrayList<Delivery>();
        var others = new HashSet<>(ids);
        for (Work row : rows) {
            // An id that a caller gave may be that of other work.
            if (row.group() != null) {
                found.add(asWork.read(row));
                others.remove(row.id());
            }
        }
        found.addAll(history.read(others));
        found.sort(comparing(Delivery::id));
        return found;
    }

    /** What held back those of these deliveries that expired. An earlier release stored no causes. */
    public Map<UUID, List<WaitCause>> expiryCausesOf(List<Delivery> deliveries) {
        return history.expiryCauses(deliveries.stream()
                .filter(delivery -> delivery.reason == StatusReason.EXPIRED)
                .map(Delivery::id)
                .toList());
    }

    List<Delivery> of(List<Work> rows) {
        return rows.stream().map(asWork::read).toList();
    }

    List<Delivery> siblingsOf(List<Delivery> deliveries) {
        return readReachable(deliveries.stream()
                .flatMap(delivery -> delivery.plan().siblings().stream())
                .toList());
    }

    public Optional<Delivery> find(String tenant, UUID id) {
        return read(List.of(id)).stream()
                .filter(delivery -> delivery.plan().header().tenant().equals(tenant))
                .findFirst();
    }

    /** Until the transaction ends, so that two deliveries cannot both take one message of a provider's list for theirs. */
    public void lockAddress(String addressHash) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid address'), hashtext(?))")
                .param(addressHash)
                .query()
                .listOfRows();
    }
}
