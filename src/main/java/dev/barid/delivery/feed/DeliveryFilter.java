package dev.barid.delivery.feed;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.Claim;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.notification.model.NotificationStore.Notification;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which deliveries to list. A null takes all.
 *
 * @param provider the account of the latest attempt
 */
public record DeliveryFilter(
        @Nullable String tenant,
        @Nullable String userId,
        @Nullable UUID notification,
        @Nullable String type,
        @Nullable TrafficClass trafficClass,
        @Nullable Channel channel,
        Set<DeliveryState> states,
        @Nullable StatusReason reason,
        @Nullable String provider,
        Instant since) {

    /** Reads the API's query. */
    public static DeliveryFilter read(String tenant, @Nullable String userId, Field query) {
        return new DeliveryFilter(
                tenant,
                userId,
                null,
                query.at("notification_type").orNull(Parsers::name),
                null,
                query.at("channel").orNull(Parsers.oneOf(Channel.class)),
                query.at("state")
                        .optional(Parsers.oneOf(DeliveryState.class))
                        .map(EnumSet::of)
                        .orElse(EnumSet.allOf(DeliveryState.class)),
                null,
                query.at("provider").orNull(Parsers::name),
                query.at("since").orElse(Instant.EPOCH, Parsers::instant));
    }

    boolean matches(Notification owner) {
        return (type == null || type.equals(owner.type()))
                && (trafficClass == null || trafficClass == owner.header().trafficClass());
    }

    /** The state may have moved on since the id was chosen, and a pending delivery's account and reason are in no column. */
    boolean matchesProgressOf(Delivery delivery) {
        return states.contains(delivery.state())
                && (reason == null || reason == delivery.reason())
                && (provider == null
                        || delivery.claim()
                                .map(Claim::account)
                                .filter(provider::equals)
                                .isPresent());
    }
}
