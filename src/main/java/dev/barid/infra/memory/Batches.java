package dev.barid.infra.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Splits a list into batches of a limited size in bytes. */
public final class Batches {
    /** Ordinary lists are far smaller than this, and are not split. */
    public static final long MAX_STORED_BYTES = 2 << 20;

    private Batches() {}

    public static <T> List<List<T>> splitByBytes(List<T> items, ToLongFunction<T> size) {
        return splitByBytes(items, size, MAX_STORED_BYTES);
    }

    /** Keeps the order. An item larger than {@code maxBytes} is a batch by itself. */
    public static <T> List<List<T>> splitByBytes(List<T> items, ToLongFunction<T> size, long maxBytes) {
        var batches = new ArrayList<List<T>>();
        long filled = 0;
        for (T item : items) {
            long bytes = size.applyAsLong(item);
            if (batches.isEmpty() || filled + bytes > maxBytes) {
                batches.add(new ArrayList<>());
                filled = 0;
            }
            batches.get(batches.size() - 1).add(item);
            filled += bytes;
        }
        return batches;
    }
}
