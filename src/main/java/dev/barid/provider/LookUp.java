package dev.barid.provider;

import dev.barid.catalog.Content;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Asks a provider what became of messages. Each method makes one request. */
public interface LookUp {
    Optional<ProviderEvent.Receipt> byId(String messageId, Departure departure) throws CallFailed;

    /** The latest messages between two addresses. One that is not listed may still have been sent. */
    List<Sighting> between(String from, String to, Departure departure) throws CallFailed;

    record Sighting(ProviderEvent.Receipt receipt, Instant createdAt, Content content) {}
}
