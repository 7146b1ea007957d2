package dev.barid.notification.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.dispatch.Lane;
import dev.barid.notification.Origin;
import dev.barid.platform.Sealed;
import dev.barid.provider.Traffic;
import java.time.ZoneId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a delivery.
 *
 * @param row see {@link Member#row}
 * @param addressHash null when the recipient has no address on this channel
 * @param zone if one came with the recipient
 * @param line for an {@code ordered} type; see {@link LineStore}
 * @param addressee an {@link Addressee}
 */
public record Plan(
        UUID id,
        Origin origin,
        Channel channel,
        int row,
        @Nullable String userId,
        @Nullable String addressHash,
        @Nullable String country,
        @Nullable ZoneId zone,
        @Nullable UUID line,
        Sealed addressee,
        @Nullable UUID fallbackOf) {
    Lane lane() {
        return new Lane(channel.toString(), origin.trafficClass());
    }

    public Traffic traffic() {
        return new Traffic(origin.tenant(), origin.trafficClass(), country);
    }

    /** What an order and a quota hold within. */
    String streamOf(SendingRules rules) {
        return origin.tenant() + " " + rules.type() + " " + channel;
    }

    /** A guest is known by the address. */
    String person() {
        return userId == null ? address() : "user " + userId;
    }

    String address() {
        return "address " + addressHash;
    }

    Plan inLine(SendingRules rules) {
        UUID own = UUID.nameUUIDFromBytes((streamOf(rules) + " " + person()).getBytes(UTF_8));
        return new Plan(id, origin, channel, row, userId, addressHash, country, zone, own, addressee, fallbackOf);
    }
}
