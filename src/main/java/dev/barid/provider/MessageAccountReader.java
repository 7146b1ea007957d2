package dev.barid.provider;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Rate;
import dev.barid.platform.input.Values;
import dev.barid.provider.Account.Sender;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the keys that every account for messages has. */
final class MessageAccountReader {
    private MessageAccountReader() {}

    static Account read(String name, Field file, MessageVendor vendor, Set<String> tenants) {
        Channel channel = vendor.channel(file);
        Field serves = file.restriction("serves");
        var account = new Account(
                name,
                vendor.kind(),
                channel.toString(),
                Selector.read(serves, channel, vendor.platform(file), tenants),
                vendor.longestText(file),
                vendor.senderKey(file)
                        .map(key -> senders(file, key, channel, vendor, tenants))
                        .orElse(List.of(new Sender(Selector.ALL, ""))),
                file.at("priority").or(1, Values.integer(0, 1_000_000)),
                file.at("timeout").or(vendor.defaultTimeout(), Values.durationUpTo("10m")),
                file.at("look_up_after").or(Duration.ofMinutes(1), Values.durationUpTo("30d")),
                file.at("observation_window")
                        .or(Duration.ofHours(channel == Channel.EMAIL ? 72 : 24), Values.durationUpTo("30d")),
                Limits.read(
                        file.restriction("limits"),
                        name,
                        TrafficClass.OF_MESSAGES,
                        Rate.perSecond(100),
                        // Enough slots to keep the rate while calls take two seconds.
                        rate -> (int) Math.min(Math.max(8, 2 * rate.perSecond()), vendor.mostInFlightByDefault())),
                Map.of(),
                vendor.read(file));
        serves.refuseUnknownKeys();
        file.refuseUnknownKeys();
        return account;
    }

    private static List<Sender> senders(
            Field file, String key, Channel channel, MessageVendor vendor, Set<String> tenants) {
        var senders = new ArrayList<Sender>();
        for (Field sender : file.at("senders").items()) {
            senders.add(new Sender(
                    Selector.read(sender, channel, null, tenants),
                    sender.at(key).required().or("", vendor::sender)));
            sender.refuseUnknownKeys();
        }
        senders.add(new Sender(Selector.ALL, file.at(key).required().or("", vendor::sender)));
        return List.copyOf(senders);
    }
}
