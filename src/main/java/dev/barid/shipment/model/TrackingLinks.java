package dev.barid.shipment.model;

import dev.barid.recipient.consent.SignedLinks;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Writes and reads the link to a shipment's public page. It is signed, so it needs no row and cannot be guessed. */
@Component
public class TrackingLinks {
    public static final String PATH = "/t/";

    private final SignedLinks links;

    TrackingLinks(SignedLinks links) {
        this.links = links;
    }

    /** The id is in Base64, as the link must fit into an SMS. */
    public URI urlOf(UUID shipment) {
        byte[] id = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(shipment.getMostSignificantBits())
                .putLong(shipment.getLeastSignificantBits())
                .array();
        return links.sign(PATH, Base64.getUrlEncoder().withoutPadding().encodeToString(id));
    }

    public Optional<UUID> shipmentOf(String token) {
        return links.verify(PATH, token)
                .map(text -> ByteBuffer.wrap(Base64.getUrlDecoder().decode(text)))
                .map(id -> new UUID(id.getLong(0), id.getLong(Long.BYTES)));
    }
}
