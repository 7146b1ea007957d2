package dev.barid.bench.measure;

import java.time.Instant;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;

/** Records every message that reaches the provider, in two numbers, which give the garbage collector nothing to do. */
public final class ArrivalRecorder {
    private static final int LOGIN_CODE = 1;
    private static final int ACCEPTED = 2;
    private static final int FLAG_BITS = 2;

    private long[] numbers = new long[1 << 16];
    private int count;
    private int accepted;
    private int acceptedOfCampaign;

    public synchronized void add(Arrival arrival) {
        if (2 * count == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * numbers.length);
        }
        numbers[2 * count] = arrival.micros();
        numbers[2 * count + 1] = arrival.phone() << FLAG_BITS
                | (arrival.loginCode() ? LOGIN_CODE : 0)
                | (arrival.accepted() ? ACCEPTED : 0);
        count++;
        if (arrival.accepted()) {
            accepted++;
            acceptedOfCampaign += arrival.ofCampaign() ? 1 : 0;
        }
    }

    public synchronized int accepted() {
        return accepted;
    }

    public synchronized int acceptedOfCampaign() {
        return acceptedOfCampaign;
    }

    public Arrivals since(Instant from) {
        return Arrivals.between(all(), from, Instant.now());
    }

    /** A view of the arrivals so far, which later ones leave as it is. */
    public synchronized List<Arrival> all() {
        long[] recorded = numbers;
        int size = count;
        return new AbstractList<>() {
            @Override
            public Arrival get(int index) {
                long packed = recorded[2 * index + 1];
                return new Arrival(
                        recorded[2 * index], packed >> FLAG_BITS, (packed & LOGIN_CODE) != 0, (packed & ACCEPTED) != 0);
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    public synchronized void clear() {
        numbers = new long[numbers.length];
        count = 0;
        accepted = 0;
        acceptedOfCampaign = 0;
    }
}
