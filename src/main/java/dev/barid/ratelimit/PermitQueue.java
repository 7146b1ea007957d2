package dev.barid.ratelimit;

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
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Where a node's callers wait for permits and call slots: by class, most urgent first, and in order within one. */
final class PermitQueue {
    private record Waiter(int wanted, boolean needsSlots, CompletableFuture<List<Long>> served) {}

    /** @param renewals when the last few calls asked for a permit in place of a lapsed one */
    private record Line(Deque<Waiter> waiters, Deque<Long> permits, Deque<Long> renewals) {}

    private static final int RENEWALS_IN_A_RUN = 25;
    private static final long RUN = Duration.ofMillis(250).toNanos();
    /** As many as a booking reaches at 50,000 calls a second. */
    private static final int ALL_IN_REACH = 2_000;

    private final Map<TrafficClass, Line> lines = new EnumMap<>(TrafficClass.class);
    private final ConcurrencyLimit slots;
    private final LongSupplier time;
    /** Classes for which the last booking had no more permits. A further waiter of theirs is no reason to book again. */
    private final Set<TrafficClass> unmet = EnumSet.noneOf(TrafficClass.class);

    private final List<Permit> unused = new ArrayList<>();
    private final boolean refunds;

    /** @param refunds whether permits that made no call are worth giving back */
    PermitQueue(ConcurrencyLimit slots, boolean refunds, LongSupplier time) {
        this.refunds = refunds;
        this.slots = slots;
        this.time = time;
        for (TrafficClass trafficClass : slots.classes()) {
            lines.put(trafficClass, new Line(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>()));
        }
    }

    /** Returns as soon as there is at least one permit, or with none when the timeout passes. */
    List<Long> await(TrafficClass trafficClass, int wanted, boolean needsSlots, Duration timeout) {
        var waiter = new Waiter(wanted, needsSlots, new CompletableFuture<>());
        enter(trafficClass, waiter);
        try {
            return waiter.served().get(timeout.toNanos(), TimeUnit.NANOSECONDS);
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
            if (trafficClass != TrafficClass.TRANSACTIONAL) {
                noteRenewal(line(trafficClass));
            }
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

    void giveBack(Permit permit) {
        if (refunds && !permit.spent) {
            permit.spent = true;
            keepForRefund(permit);
        }
    }

    private synchronized void keepForRefund(Permit permit) {
        unused.add(permit);
        notifyAll();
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
            dropLapsed();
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

    /** But for a stock, only what has a slot to go into: any other permit would lapse, and be lost to the other classes. */
    private Map<TrafficClass, Integer> demand() {
        var demand = new EnumMap<TrafficClass, Integer>(TrafficClass.class);
        var pencilled = new EnumMap<TrafficClass, Integer>(TrafficClass.class);
        lines.forEach((trafficClass, line) -> {
            int withSlots = Math.min(wanted(line, true), slots.free(trafficClass));
            slots.take(trafficClass, withSlots);
            pencilled.put(trafficClass, withSlots);
            int missing = isLapsing(line)
                    ? ALL_IN_REACH
                    : withSlots + wanted(line, false) - line.permits().size();
            if (missing > 0) {
                demand.put(trafficClass, missing);
            }
        });
        pencilled.forEach((trafficClass, count) -> slots.take(trafficClass, -count));
        return demand;
    }

    private void noteRenewal(Line line) {
        line.renewals().addLast(time.getAsLong());
        if (line.renewals().size() > RENEWALS_IN_A_RUN) {
            line.renewals().removeFirst();
        }
    }

    /**
     * Where the machine is slower than the limit, most permits lapse during their claim. A stock is then kept, or each of
     * those calls would wait for a booking, and lose that permit too before it came to run. Not for transactional
     * work, whose stock would shut out the other classes.
     */
    private boolean isLapsing(Line line) {
        return line.renewals().size() == RENEWALS_IN_A_RUN && line.renewals().getFirst() > time.getAsLong() - RUN;
    }

    private static int wanted(Line line, boolean needsSlots) {
        return line.waiters().stream()
                .filter(waiter -> waiter.needsSlots() == needsSlots)
                .mapToInt(Waiter::wanted)
                .sum();
    }

    private void dropLapsed() {
        long lapsed = time.getAsLong() - RateLimitState.GRACE;
        lines.forEach((trafficClass, line) -> {
            while (!line.permits().isEmpty() && line.permits().getFirst() < lapsed) {
                giveBack(new Permit(trafficClass, line.permits().removeFirst()));
            }
        });
    }

    private void serve() {
        dropLapsed();
        lines.forEach((trafficClass, line) -> {
            while (!line.waiters().isEmpty() && serveFirst(trafficClass, line)) {
                line.waiters().removeFirst();
            }
            if (!line.waiters().isEmpty()) {
                notifyAll();
            }
        });
    }

    private boolean serveFirst(TrafficClass trafficClass, Line line) {
        Waiter waiter = line.waiters().getFirst();
        // A claim leaves the older half of a stock to the calls that are ready now.
        int kept = waiter.needsSlots() && isLapsing(line) ? line.permits().size() / 2 : 0;
        int count = Math.min(waiter.wanted(), line.permits().size() - kept);
        if (waiter.needsSlots()) {
            count = Math.min(count, slots.free(trafficClass));
            slots.take(trafficClass, count);
        }
        Supplier<Long> next = kept == 0 ? line.permits()::removeFirst : line.permits()::removeLast;
        return count > 0
                && waiter.served()
                        .complete(Stream.generate(next).limit(count).sorted().toList());
    }

    private Line line(TrafficClass trafficClass) {
        return requireNonNull(lines.get(trafficClass));
    }
}
