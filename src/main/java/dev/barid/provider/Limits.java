package dev.barid.provider;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.TrafficClass;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Rate;
import dev.barid.platform.input.Values;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.MissingNode;

/**
 * What a provider allows the whole installation.
 *
 * @param budget accounts that name the same budget share these limits
 * @param allowances longer limits, which are counted and not paced
 */
public record Limits(String budget, Rate rate, int inFlight, List<Rate> allowances, Map<TrafficClass, Share> shares) {
    private static final Map<TrafficClass, Double> RESERVED_BY_DEFAULT = Map.of(
            TrafficClass.TRANSACTIONAL,
            0.2,
            TrafficClass.NORMAL,
            0.1,
            TrafficClass.BULK,
            0.05,
            TrafficClass.LIVE,
            0.6,
            TrafficClass.BACKFILL,
            0.1,
            TrafficClass.RECONCILE,
            0.1);
    private static final Pattern PERCENT = Pattern.compile("(100|\\d{1,2}(\\.\\d{1,3})?) ?%");

    /** Of the name alone, as capacity is looked up by these several times a call. */
    @Override
    public int hashCode() {
        return budget.hashCode();
    }

    public Share share(TrafficClass trafficClass) {
        return requireNonNull(shares.get(trafficClass));
    }

    /** Those that draw on it, most urgent first. */
    public List<TrafficClass> classes() {
        return shares.keySet().stream().sorted().toList();
    }

    /** For messages, with the usual shares. */
    public static Limits of(String budget, Rate rate, int inFlight) {
        return new Limits(
                budget,
                rate,
                inFlight,
                List.of(),
                shares(Field.root(MissingNode.getInstance(), none -> {}), TrafficClass.OF_MESSAGES));
    }

    public static Limits read(
            Field limits,
            String budget,
            List<TrafficClass> classes,
            Rate rateByDefault,
            ToIntFunction<Rate> inFlightByDefault) {
        Rate rate = limits.at("rate").or(rateByDefault, Rate::parse);
        var read = new Limits(
                limits.at("budget").or(budget, Values::name),
                rate,
                limits.at("in_flight").or(inFlightByDefault.applyAsInt(rate), Values.integer(1, 10_000)),
                limits.at("allowances").list(Rate::parse),
                shares(limits.at("shares"), classes));
        limits.refuseUnknownKeys();
        return read;
    }

    private static Map<TrafficClass, Share> shares(Field shares, List<TrafficClass> classes) {
        var read = new EnumMap<TrafficClass, Share>(TrafficClass.class);
        for (TrafficClass trafficClass : classes) {
            Field share = shares.at(trafficClass.toString());
            Field ceilingField = share.at("ceiling");
            double ceiling = ceilingField.or(1.0, Limits::fraction);
            double reserved =
                    share.at("reserved").or(Math.min(reservedByDefault(trafficClass), ceiling), Limits::fraction);
            if (ceiling == 0 || ceiling < reserved) {
                ceilingField.fault("must be above 0% and at least the reserved share");
            }
            share.refuseUnknownKeys();
            read.put(trafficClass, new Share(reserved, ceiling));
        }
        if (read.values().stream().mapToDouble(Share::reserved).sum() > 1.000001) {
            shares.fault("reserve more than 100% together; unless set, they are "
                    + classes.stream()
                            .map(one -> one + " " + Math.round(100 * reservedByDefault(one)) + "%")
                            .collect(joining(", ")));
        }
        shares.refuseUnknownKeys();
        return read;
    }

    private static double reservedByDefault(TrafficClass trafficClass) {
        return requireNonNull(RESERVED_BY_DEFAULT.get(trafficClass));
    }

    private static double fraction(String text) {
        Matcher matcher = PERCENT.matcher(text);
        if (!matcher.matches()) {
            throw new BadValue("must be a share from 0% to 100%, with its percent sign");
        }
        return Double.parseDouble(matcher.group(1)) / 100;
    }
}
