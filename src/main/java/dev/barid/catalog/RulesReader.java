package dev.barid.catalog;

import dev.barid.platform.input.Field;
import dev.barid.platform.input.Rate;
import dev.barid.platform.input.Values;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a type that say how it is sent. */
final class RulesReader {
    private enum OnUnknown {
        WAIT,
        RETRY
    }

    private enum Consent {
        OPT_OUT,
        OPT_IN
    }

    private RulesReader() {}

    static SendingRules read(String type, Field file, TrafficClass trafficClass) {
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

        boolean optIn = file.at("consent").or(Consent.OPT_OUT, Values.oneOf(Consent.class)) == Consent.OPT_IN;

        Field exemptFrom = file.at("exempt_from");
        if (!exemptFrom.items().isEmpty() && trafficClass != TrafficClass.TRANSACTIONAL) {
            exemptFrom.fault("is allowed for transactional types only");
        }
        List<SendingRules.Exemption> exemptions = exemptFrom.list(Values.oneOf(SendingRules.Exemption.class));
        if (optIn && exemptions.contains(SendingRules.Exemption.OPT_OUT)) {
            exemptFrom.fault("cannot name opt_out for a type that needs a yes");
        }
        // In lower case, or a type of the category "Marketing" would miss every no to marketing.
        String category = file.at("category")
                .optional(text -> Values.name(text).toLowerCase(Locale.ROOT))
                .orElse(null);
        if (SendingRules.MARKETING.equals(category) && exemptions.contains(SendingRules.Exemption.OPT_OUT)) {
            exemptFrom.fault("cannot name opt_out for marketing");
        }
        return new SendingRules(
                type,
                trafficClass,
                category,
                channels,
                fallback(fallback, channels),
                fallbackAfter.optional(Values.durationUpTo("30d")).orElse(null),
                file.at("failover").or(true, Values::bool),
                maxAttempts,
                file.at("on_unknown").or(OnUnknown.WAIT, Values.oneOf(OnUnknown.class)) == OnUnknown.RETRY,
                exemptions,
                optIn,
                file.at("ordered").or(false, Values::bool),
                frequencyCap(file.restriction("frequency_cap")),
                file.restriction("dedupe_window")
                        .optional(Values.durationUpTo("30d"))
                        .orElse(null));
    }

    private static @Nullable Rate frequencyCap(Field cap) {
        if (!cap.present()) {
            return null;
        }
        var rate = new Rate(
                cap.at("max").required().or(1, Values.integer(1, 1_000)),
                cap.at("per").required().or(Duration.ofDays(1), Values.durationUpTo("31d")));
        cap.refuseUnknownKeys();
        return rate;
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
