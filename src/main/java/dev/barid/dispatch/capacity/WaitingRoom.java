package dev.barid.dispatch.capacity;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Where a node's callers wait for permits and call slots: by class, most urgent first, and in order within one. */
final class WaitingRoom {
    private record Waiter(int wanted, boolean needsSlots, CompletableFuture<List<Long>> served) {}

    private record Line(Deque<Waiter> waiters, Deque<Long> permits) {}

    private final Map<TrafficClass, Line> lines = new EnumMap<>(TrafficClass.class);
    private final CallSlots slots;
    private final LongSupplier time;
    /** Classes for which the last booking had no more permits. A further waiter of theirs is no reason to book again. */
    private final Set<TrafficClass> unmet = EnumSet.noneOf(TrafficClass.class);

    private final List<Permit> unused = new ArrayList<>();

    WaitingRoom(CallSlots slots, LongSupplier time) {
        this.slots = slots;
        this.time = time;
        for (TrafficClass trafficClass : slots.classes()) {
            lines.put(trafficClass, new Line(new ArrayDeque<>(), new ArrayDeque<>()));
        }
    }

    /** Returns as soon as there is at least one permit, or with none when patience runs out. */
    List<Long> await(TrafficClass trafficClass, int wanted, boolean needsSlots, Duration patience) {
        var waiter = new Waiter(wanted, needsSlots, new CompletableFuture<>());
        enter(trafficClass, waiter);
        try {
            return waiter.served().get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return leave(trafficClass, waiter);
        } catch (TimeoutException | ExecutionException e) {
            return leave(trafficClass, waiter);
        }
    }

    private synchronized void enter(TrafficClass trafficClass, Waiter waiter) {
        if (waiter.needsSlots()) {
            line(trafficClass).waiters().addLast(waiter);
        } else {
            // Its work is claimed already, and its connection open.
            line(trafficClass).waiters().addFirst(waiter);
        }
        serve();
    }

    private synchronized List<Long> leave(TrafficClass trafficClass, Waiter waiter) {
        line(trafficClass).waiters().remove(waiter);
        return waiter.served().getNow(List.of());
    }

    synchronized void free(TrafficClass trafficClass, int count) {
        slots.take(trafficClass, -count);
        serve();
    }

    synchronized void giveBack(Permit permit) {
        if (!permit.spent) {
            permit.spent = true;
            unused.add(permit);
            notifyAll();
        }
    }

    synchronized List<Permit> takeUnused() {
        List<Permit> taken = List.copyOf(unused);
        unused.clear();
        return taken;
    }

    synchronized int inFlight(TrafficClass trafficClass) {
        return slots.used(trafficClass);
    }

    /** Whether callers wait although the rate would let them through. */
    synchronized boolean isShortOfSlots() {
        return lines.entrySet().stream()
                .anyMatch(line -> !line.getValue().waiters().isEmpty() && slots.free(line.getKey()) == 0);
    }

    /** Waits for permits to refund, or for demand that a booking could meet: a new class's at once, else not before {@code nextChance}. */
    synchronized Map<TrafficClass, Integer> awaitDemand(long nextChance) throws InterruptedException {
        while (true) {
            Map<TrafficClass, Integer> demand = demand();
            long early = nextChance - time.getAsLong();
            if (!unused.isEmpty() || (!demand.isEmpty() && (early <= 0 || !unmet.containsAll(demand.keySet())))) {
                return demand;
            }
            TimeUnit.NANOSECONDS.timedWait(
                    this, demand.isEmpty() ? Duration.ofSeconds(1).toNanos() : early);
        }
    }

    synchronized void stock(Map<TrafficClass, Integer> demand, Map<TrafficClass, List<Long>> permits) {
        unmet.clear();
        demand.forEach((trafficClass, wanted) -> {
            List<Long> booked = permits.getOrDefault(trafficClass, List.of());
            line(trafficClass).permits().addAll(booked);
            if (booked.size() < wanted) {
                unmet.add(trafficClass);
            }
        });
        serve();
    }

    /** Only what has a slot to go into: any other permit would lapse, and be lost to the other classes. */
    private Map<TrafficClass, Integer> demand() {
        var demand = new EnumMap<TrafficClass, Integer>(TrafficClass.class);
        var pencilled = new EnumMap<TrafficClass, Integer>(TrafficClass.class);
        lines.forEach((trafficClass, line) -> {
            int withSlots = Math.min(wanted(line, true), slots.free(trafficClass));
            slots.take(trafficClass, withSlots);
            pencilled.put(trafficClass, withSlots);
            int missing = withSlots + wanted(line, false) - line.permits().size();
            if (missing > 0) {
                demand.put(trafficClass, missing);
            }
        });
        pencilled.forEach((trafficClass, count) -> slots.take(trafficClass, -count));
        return demand;
    }

    private static int wanted(Line line, boolean needsSlots) {
        return line.waiters().stream()
                .filter(waiter -> waiter.needsSlots() == needsSlots)
                .mapToInt(Waiter::wanted)
                .sum();
    }

    private void serve() {
        long lapsed = time.getAsLong() - Budget.GRACE;
        lines.forEach((trafficClass, line) -> {
            while (!line.permits().isEmpty() && line.permits().getFirst() < lapsed) {
                unused.add(new Permit(trafficClass, line.permits().removeFirst()));
            }
            while (!line.waiters().isEmpty() && serveFirst(trafficClass, line)) {
                line.waiters().removeFirst();
            }
        });
        notifyAll();
    }

    private boolean serveFirst(TrafficClass trafficClass, Line line) {
        Waiter waiter = line.waiters().getFirst();
        int count = Math.min(waiter.wanted(), line.permits().size());
        if (waiter.needsSlots()) {
            count = Math.min(count, slots.free(trafficClass));
            slots.take(trafficClass, count);
        }
        return count > 0
                && waiter.served()
                        .complete(Stream.generate(line.permits()::removeFirst)
                                .limit(count)
                                .toList());
    }

    private Line line(TrafficClass trafficClass) {
        return requireNonNull(lines.get(trafficClass));
    }
}
