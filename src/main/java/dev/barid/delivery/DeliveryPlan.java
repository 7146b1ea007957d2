package dev.barid.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.queue.Lane;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a delivery.
 *
 * @param row see {@link AudienceMember#row}
 * @param addressHash null when the recipient has no address on this channel
 * @param zone if one came with the recipient
 * @param line for an {@code ordered} type; the key within which its order holds
 * @param siblings the same message's deliveries to the user's other devices
 * @param addressee an {@link Addressee}
 */
public record DeliveryPlan(
        UUID id,
        NotificationHeader header,
        Channel channel,
        int row,
        @Nullable String userId,
        @Nullable String addressHash,
        RoutingAttributes traffic,
        @Nullable ZoneId zone,
        @Nullable UUID line,
        List<UUID> siblings,
        Encrypted addressee,
        @Nullable UUID fallbackOf) {
    Lane lane() {
        return new Lane(channel.toString(), header.trafficClass());
    }

    List<UUID> family() {
        return Stream.concat(Stream.of(id), siblings.stream()).toList();
    }

    /** What an order and a quota hold within. */
    String streamOf(SendingRules rules) {
        return header.tenant() + " " + rules.type() + " " + channel;
    }

    /** A guest is known by the address. So is each device, or a user's second would get a duplicate of the first's. */
    String person() {
        return userId == null || channel == Channel.PUSH ? address() : "user " + userId;
    }

    String address() {
        return "address " + addressHash;
    }

    /** The ordering key goes too, as it is made from the person. */
    DeliveryPlan erased(Encrypted nobody) {
        var anywhere = new RoutingAttributes(
                traffic.tenant(), traffic.trafficClass(), null, traffic.platform(), traffic.app());
        return new DeliveryPlan(
                id, header, channel, row, null, null, anywhere, null, null, siblings, nobody, fallbackOf);
    }

    DeliveryPlan inLine(SendingRules rules) {
        UUID own = UUID.nameUUIDFromBytes((streamOf(rules) + " " + person()).getBytes(UTF_8));
        return new DeliveryPlan(
                id, header, channel, row, userId, addressHash, traffic, zone, own, siblings, addressee, fallbackOf);
    }
}
