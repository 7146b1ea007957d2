package dev.barid.ratelimit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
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
public record AccountLimits(
        String budget, Rate rate, int inFlight, List<Rate> allowances, Map<TrafficClass, ClassShare> shares) {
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

    /** Hashes only the name, as the rate limiter is looked up by these limits several times a call. */
    @Override
    public int hashCode() {
        return budget.hashCode();
    }

    public ClassShare share(TrafficClass trafficClass) {
        return requireNonNull(shares.get(trafficClass));
    }

    /** The traffic classes that share these limits, most urgent first. */
    public List<TrafficClass> classes() {
        return shares.keySet().stream().sorted().toList();
    }

    /** Limits for messages, with the default shares. */
    public static AccountLimits of(String budget, Rate rate, int inFlight) {
        return new AccountLimits(
                budget,
                rate,
                inFlight,
                List.of(),
                shares(Field.root(MissingNode.getInstance(), none -> {}), TrafficClass.OF_MESSAGES));
    }

    public static AccountLimits read(
            Field limits,
            String budget,
            List<TrafficClass> classes,
            Rate rateByDefault,
            ToIntFunction<Rate> inFlightByDefault) {
        Rate rate = limits.at("rate").orElse(rateByDefault, Rate::parse);
        var read = new AccountLimits(
                limits.at("budget").orElse(budget, Parsers::name),
                rate,
                limits.at("in_flight").orElse(inFlightByDefault.applyAsInt(rate), Parsers.integer(1, 10_000)),
                limits.at("allowances").list(Rate::parse),
                shares(limits.at("shares"), classes));
        limits.rejectUnknownKeys();
        return read;
    }

    private static Map<TrafficClass, ClassShare> shares(Field shares, List<TrafficClass> classes) {
        var read = new EnumMap<TrafficClass, ClassShare>(TrafficClass.class);
        for (TrafficClass trafficClass : classes) {
            Field share = shares.at(trafficClass.toString());
            Field ceilingField = share.at("ceiling");
            double ceiling = ceilingField.orElse(1.0, AccountLimits::fraction);
            double reserved = share.at("reserved")
                    .orElse(Math.min(reservedByDefault(trafficClass), ceiling), AccountLimits::fraction);
            if (ceiling == 0 || ceiling < reserved) {
                ceilingField.reject("must be above 0% and at least the reserved share");
            }
            share.rejectUnknownKeys();
            read.put(trafficClass, new ClassShare(reserved, ceiling));
        }
        if (read.values().stream().mapToDouble(ClassShare::reserved).sum() > 1.000001) {
            shares.reject("reserve more than 100% together; unless set, they are "
                    + classes.stream()
                            .map(one -> one + " " + Math.round(100 * reservedByDefault(one)) + "%")
                            .collect(joining(", ")));
        }
        shares.rejectUnknownKeys();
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
