package dev.barid.console.pages.search;

import dev.barid.catalog.Channel;
import dev.barid.console.view.Badge;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param to the address, masked */
public record DeliveryRow(
        UUID id,
        Instant at,
        String tenant,
        String type,
        Channel channel,
        @Nullable String user,
        @Nullable String to,
        Badge badge,
        @Nullable String why) {}
