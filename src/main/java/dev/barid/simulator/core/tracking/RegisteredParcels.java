package dev.barid.simulator.core.tracking;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One account's parcels and their charges. The lock of the {@link TrackingSimulator} guards them. */
public final class RegisteredParcels {
    private static final int DEFAULT_ALLOWANCE = 1_000_000;

    private final Map<String, List<SimulatedParcel>> byNumber = new HashMap<>();
    private final NavigableMap<Long, SimulatedParcel> bySerial = new TreeMap<>();
    private final Map<String, Integer> deletions = new HashMap<>();
    private final Map<LocalDate, Integer> chargesByDay = new HashMap<>();
    private final Set<String> tried = new HashSet<>();
    private int allowance = DEFAULT_ALLOWANCE;
    // Outlives a reset, so that an id which a caller has kept never names another parcel.
    private long lastSerial;

    public List<SimulatedParcel> withNumber(String number) {
        return byNumber.getOrDefault(keyOf(number), List.of());
    }

    public @Nullable SimulatedParcel find(String number, SimulatedCarrier carrier) {
        return withNumber(number).stream()
                .filter(parcel -> parcel.carrier == carrier)
                .findFirst()
                .orElse(null);
    }

    public NavigableMap<Long, SimulatedParcel> bySerial() {
        return Collections.unmodifiableNavigableMap(bySerial);
    }

    long lastSerial() {
        return lastSerial;
    }

    /** The numbers that were registered after the parcel with this serial. */
    List<String> numbersAfter(long serial) {
        return bySerial.tailMap(serial, false).values().stream()
                .map(parcel -> parcel.number)
                .toList();
    }

    public SimulatedParcel register(String number, SimulatedCarrier carrier, ObjectNode details, Instant now) {
        var parcel = new SimulatedParcel(++lastSerial, number, carrier, details, now);
        byNumber.computeIfAbsent(keyOf(number), key -> new ArrayList<>(1)).add(parcel);
        bySerial.put(parcel.serial, parcel);
        chargesByDay.merge(dayOf(now), 1, Integer::sum);
        allowance--;
        return parcel;
    }

    public void delete(SimulatedParcel parcel) {
        withNumber(parcel.number).remove(parcel);
        bySerial.remove(parcel.serial);
        deletions.merge(keyOf(parcel.number), 1, Integer::sum);
    }

    /** Returns true the first time that it is called for a number. */
    public boolean noteFirstTry(String number) {
        return tried.add(keyOf(number));
    }

    public int charges() {
        return chargesByDay.values().stream().mapToInt(Integer::intValue).sum();
    }

    int chargesFor(String number) {
        return withNumber(number).size() + deletions.getOrDefault(keyOf(number), 0);
    }

    public int chargesOnDayOf(Instant now) {
        return chargesByDay.getOrDefault(dayOf(now), 0);
    }

    public int allowance() {
        return allowance;
    }

    void setAllowance(int left) {
        Validate.isTrue(left >= 0, "the allowance must not be negative");
        allowance = left;
    }

    void clear() {
        byNumber.clear();
        bySerial.clear();
        deletions.clear();
        chargesByDay.clear();
        tried.clear();
        allowance = DEFAULT_ALLOWANCE;
    }

    private static String keyOf(String number) {
        return number.toUpperCase(Locale.ROOT);
    }

    private static LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }
}
