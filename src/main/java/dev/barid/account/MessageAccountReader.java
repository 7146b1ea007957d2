package dev.barid.account;

import dev.barid.account.Account.Sender;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.ratelimit.AccountLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the keys that all message accounts share, and has the provider read its own. */
final class MessageAccountReader {
    private MessageAccountReader() {}

    static Account read(String name, Field file, MessageProvider provider, Set<String> tenants) {
        Channel channel = provider.channel(file);
        Field serves = file.nonEmptyAt("serves");
        Field limits = file.nonEmptyAt("limits");
        var account = new Account(
                name,
                provider.kind(),
                channel.toString(),
                RoutingFilter.read(serves, channel, provider.platform(file), tenants),
                provider.maxTextLength(file),
                provider.senderKey(file)
                        .map(key -> senders(file, limits, key, channel, provider, tenants))
                        .orElse(List.of(Sender.NONE)),
                file.at("priority").orElse(1, Parsers.integer(0, 1_000_000)),
                file.at("timeout").orElse(provider.defaultTimeout(), Parsers.durationUpTo("10m")),
                file.at("look_up_after").orElse(Duration.ofMinutes(1), Parsers.durationUpTo("30d")),
                file.at("observation_window")
                        .orElse(Duration.ofHours(channel == Channel.EMAIL ? 72 : 24), Parsers.durationUpTo("30d")),
                AccountLimits.read(
                        limits,
                        name,
                        TrafficClass.OF_MESSAGES,
                        Rate.perSecond(100),
                        // Enough slots to keep the rate while calls take two seconds.
                        rate -> (int) Math.min(Math.max(8, 2 * rate.perSecond()), provider.maxDefaultInFlight())),
                Map.of(),
                provider.read(file));
        serves.rejectUnknownKeys();
        file.rejectUnknownKeys();
        return account;
    }

    private static List<Sender> senders(
            Field file, Field limits, String key, Channel channel, MessageProvider provider, Set<String> tenants) {
        var senders = new ArrayList<Sender>();
        var ownRates = new HashMap<String, Rate>();
        for (Field entry : file.at("senders").items()) {
            RoutingFilter filter = RoutingFilter.read(entry, channel, null, tenants);
            String from = entry.at(key).text(provider::checkSender);
            Field rate = entry.nonEmptyAt("sender_rate");
            rate.optional(Rate::parse)
                    .ifPresent(own -> rate.rejectIf(
                            !own.equals(ownRates.computeIfAbsent(from, any -> own)),
                            "must equal that of the earlier entry with this sender"));
            senders.add(new Sender(filter, from, null));
            entry.rejectUnknownKeys();
        }
        senders.add(new Sender(RoutingFilter.ALL, file.at(key).text(provider::checkSender), null));

        Optional<Rate> forEach = limits.nonEmptyAt("sender_rate").optional(Rate::parse);
        return senders.stream()
                .map(sender -> new Sender(
                        sender.filter(),
                        sender.from(),
                        Optional.ofNullable(ownRates.get(sender.from()))
                                .or(() -> forEach)
                                .or(() -> provider.defaultSenderRate(sender.from()))
                                .orElse(null)))
                .toList();
    }
}
