package dev.barid.console.pages.search;

import dev.barid.catalog.Channel;
import dev.barid.console.view.Badge;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * @param to the address, masked
 * @param toPerson false for a chat destination, and once the person is erased
 */
public record DeliveryRow(
        UUID id,
        Instant at,
        String tenant,
        String type,
        Channel channel,
        @Nullable String user,
        @Nullable String to,
        boolean toPerson,
        boolean fallback,
        Badge badge,
        @Nullable String why) {}
