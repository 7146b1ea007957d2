package dev.barid.catalog;

import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Reads the keys of a type that say how it is sent. */
final class RulesReader {
    private enum OnUnknown {
        WAIT,
        RETRY
    }

    private RulesReader() {}

    static SendingRules read(Field file, TrafficClass trafficClass) {
        Field listed = file.at("channels").required();
        if (listed.items().isEmpty()) {
            listed.fault("must name a channel");
        }
        List<Channel> channels =
                listed.list(Values.oneOf(Channel.class)).stream().distinct().toList();

        Field fallback = file.at("fallback");
        Field fallbackAfter = file.at("fallback_after");
        if (fallbackAfter.present() && !fallback.present()) {
            fallbackAfter.fault("needs a fallback");
        }

        Field retry = file.at("retry");
        int maxAttempts =
                retry.at("max_attempts").or(ClassDefaults.of(trafficClass).maxAttempts(), Values.integer(1, 1_000));
        retry.refuseUnknownKeys();

        // Each has one value that the hub can honour. Any other is refused rather than ignored.
        file.at("consent").optional(Values.oneOf(List.of("opt_out")));
        file.at("ordered").optional(Values.oneOf(List.of("false")));

        Field exemptFrom = file.at("exempt_from");
        if (!exemptFrom.items().isEmpty() && trafficClass != TrafficClass.TRANSACTIONAL) {
            exemptFrom.fault("is allowed for transactional types only");
        }
        return new SendingRules(
                trafficClass,
                channels,
                fallback(fallback, channels),
                fallbackAfter.optional(Values.durationUpTo("30d")).orElse(null),
                file.at("failover").or(true, Values::bool),
                maxAttempts,
                file.at("on_unknown").or(OnUnknown.WAIT, Values.oneOf(OnUnknown.class)) == OnUnknown.RETRY,
                exemptFrom.list(Values.oneOf(SendingRules.Exemption.class)));
    }

    /** No channel appears twice, so nobody is contacted twice on one and no chain can loop. */
    private static Map<Channel, Channel> fallback(Field fallback, List<Channel> channels) {
        var next = new EnumMap<Channel, Channel>(Channel.class);
        var used = new HashSet<>(channels);
        for (Channel first : channels) {
            Field chain = fallback.at(first.toString());
            Channel previous = first;
            for (Channel channel : chain.list(Values.oneOf(Channel.class))) {
                if (used.add(channel)) {
                    next.put(previous, channel);
                    previous = channel;
                } else {
                    chain.fault("names " + channel + ", on which this type already sends");
                }
            }
        }
        fallback.refuseUnknownKeys();
        return next;
    }
}
