package dev.barid.notification.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.dispatch.Lane;
import dev.barid.notification.Origin;
import dev.barid.platform.Sealed;
import dev.barid.provider.Traffic;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a delivery.
 *
 * @param row see {@link Member#row}
 * @param addressHash null when the recipient has no address on this channel
 * @param zone if one came with the recipient
 * @param line for an {@code ordered} type; see {@link LineStore}
 * @param siblings the same message's deliveries to the user's other devices
 * @param addressee an {@link Addressee}
 */
public record Plan(
        UUID id,
        Origin origin,
        Channel channel,
        int row,
        @Nullable String userId,
        @Nullable String addressHash,
        Traffic traffic,
        @Nullable ZoneId zone,
        @Nullable UUID line,
        List<UUID> siblings,
        Sealed addressee,
        @Nullable UUID fallbackOf) {
    Lane lane() {
        return new Lane(channel.toString(), origin.trafficClass());
    }

    List<UUID> family() {
        return Stream.concat(Stream.of(id), siblings.stream()).toList();
    }

    /** What an order and a quota hold within. */
    String streamOf(SendingRules rules) {
        return origin.tenant() + " " + rules.type() + " " + channel;
    }

    /** A guest is known by the address. So is each device, or a user's second would get a duplicate of the first's. */
    String person() {
        return userId == null || channel == Channel.PUSH ? address() : "user " + userId;
    }

    String address() {
        return "address " + addressHash;
    }

    Plan inLine(SendingRules rules) {
        UUID own = UUID.nameUUIDFromBytes((streamOf(rules) + " " + person()).getBytes(UTF_8));
        return new Plan(
                id, origin, channel, row, userId, addressHash, traffic, zone, own, siblings, addressee, fallbackOf);
    }
}
