package dev.barid.catalog.reader;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a type that say how it is sent. */
final class SendingRulesReader {
    private enum OnUnknown {
        WAIT,
        RETRY
    }

    private enum Consent {
        OPT_OUT,
        OPT_IN
    }

    private SendingRulesReader() {}

    static List<Channel> channels(Field listed) {
        listed.required().rejectIf(listed.items().isEmpty(), "must name a channel");
        return listed.list(Parsers.oneOf(Channel.class)).stream().distinct().toList();
    }

    static SendingRules read(String type, Field file, TrafficClass trafficClass, List<Channel> channels) {

        Field fallback = file.at("fallback");
        Field fallbackAfter = file.at("fallback_after");
        fallbackAfter.rejectIf(fallbackAfter.isPresent() && !fallback.isPresent(), "needs a fallback");

        Field retry = file.at("retry");
        int maxAttempts = retry.at("max_attempts")
                .orElse(ClassDefaults.of(trafficClass).maxAttempts(), Parsers.integer(1, 1_000));
        retry.rejectUnknownKeys();

        boolean optIn = file.at("consent").orElse(Consent.OPT_OUT, Parsers.oneOf(Consent.class)) == Consent.OPT_IN;

        Field exemptFrom = file.at("exempt_from");
        exemptFrom.rejectIf(
                !exemptFrom.items().isEmpty() && trafficClass != TrafficClass.TRANSACTIONAL,
                "is allowed for transactional types only");
        List<SendingRules.Exemption> exemptions = exemptFrom.list(Parsers.oneOf(SendingRules.Exemption.class));
        boolean ignoresOptOuts = exemptions.contains(SendingRules.Exemption.OPT_OUT);
        exemptFrom.rejectIf(optIn && ignoresOptOuts, "cannot name opt_out for a type that needs a yes");
        // Lower-cased, or a type in the category "Marketing" would miss every opt-out from marketing.
        String category = file.at("category").orNull(text -> Parsers.name(text).toLowerCase(Locale.ROOT));
        exemptFrom.rejectIf(
                SendingRules.MARKETING.equals(category) && ignoresOptOuts, "cannot name opt_out for marketing");
        return new SendingRules(
                type,
                trafficClass,
                category,
                channels,
                fallback(fallback, channels),
                fallbackAfter.orNull(Parsers.durationUpTo("30d")),
                file.at("failover").orElse(true, Parsers::bool),
                maxAttempts,
                file.at("on_unknown").orElse(OnUnknown.WAIT, Parsers.oneOf(OnUnknown.class)) == OnUnknown.RETRY,
                exemptions,
                optIn,
                file.at("ordered").orElse(false, Parsers::bool),
                frequencyCap(file.nonEmptyAt("frequency_cap")),
                file.nonEmptyAt("dedupe_window").orNull(Parsers.durationUpTo("30d")));
    }

    private static @Nullable Rate frequencyCap(Field cap) {
        if (!cap.isPresent()) {
            return null;
        }
        var rate = new Rate(
                cap.at("max").required().orElse(1, Parsers.integer(1, 1_000)),
                cap.at("per").required().orElse(Duration.ofDays(1), Parsers.durationUpTo("31d")));
        cap.rejectUnknownKeys();
        return rate;
    }

    /** A channel may appear only once, so nobody is contacted twice on a channel and no chain can loop. */
    private static Map<Channel, Channel> fallback(Field fallback, List<Channel> channels) {
        var next = new EnumMap<Channel, Channel>(Channel.class);
        var used = new HashSet<>(channels);
        for (Channel first : channels) {
            Field chain = fallback.at(first.toString());
            Channel previous = first;
            for (Channel channel : chain.list(Parsers.oneOf(Channel.class))) {
                if (used.add(channel)) {
                    next.put(previous, channel);
                    previous = channel;
                } else {
                    chain.reject("names " + channel + ", on which this type already sends");
                }
            }
        }
        fallback.rejectUnknownKeys();
        return next;
    }
}
