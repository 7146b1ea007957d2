package dev.barid.provider.track17;

import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.support.tracking.LenientJson;
import java.security.MessageDigest;
import java.security.Signature;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.JsonNode;

/** Each call brings one parcel, with no event id and no time of sending. */
record Track17Webhook(Secret apiKey) implements WebhookFormat {

    /** A plain hash of the body, a slash and the key: not an HMAC. */
    @Override
    public Signature verify(WebhookRequest request) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        digest.update(request.body());
        digest.update((byte) '/');
        String expected = HexFormat.of().formatHex(digest.digest(apiKey.bytes()));
        return Signature.compare(expected, request.header("sign").orElse("").toLowerCase(Locale.ROOT));
    }

    @Override
    public List<ProviderEvent> read(WebhookRequest request) {
        String raw = request.text();
        JsonNode push = Json.parseLeniently(raw);
        String identity = DigestUtils.sha256Hex(request.body());
        String event = LenientJson.shortText(push.path("event")).orElse("");
        Optional<ProviderEvent> update = Track17Records.parse(push.path("data")).flatMap(record -> switch (event) {
            case "TRACKING_UPDATED" ->
                Track17Snapshots.in(record).map(snapshot -> record.update(identity, snapshot, false, raw));
            case "TRACKING_STOPPED" -> Optional.of(record.update(identity, null, true, raw));
            default -> Optional.empty();
        });
        return List.of(update.orElseGet(() -> new ProviderEvent.Other(raw)));
    }

    /** The webhook is set for the whole 17TRACK account. */
    @Override
    public boolean isShared() {
        return true;
    }
}
