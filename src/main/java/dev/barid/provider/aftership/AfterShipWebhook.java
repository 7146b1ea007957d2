package dev.barid.provider.aftership;

import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.support.tracking.LenientJson;
import dev.barid.provider.support.tracking.ProviderRecord;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import tools.jackson.databind.JsonNode;

/** Each call brings one whole tracking, whichever event caused it. */
record AfterShipWebhook(Secret secret) implements WebhookFormat {
    private static final Set<String> EVENTS = Set.of("tracking_update", "edd_revise", "tracking_pending_time");

    @Override
    public Signature verify(WebhookRequest request) {
        byte[] mac = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret.bytes()).hmac(request.body());
        String given = request.header("aftership-hmac-sha256").orElse("");
        return Signature.compare(Base64.getEncoder().encodeToString(mac), given);
    }

    @Override
    public List<ProviderEvent> read(WebhookRequest request) {
        JsonNode push = Json.parseLeniently(request.text());
        return List.of(LenientJson.shortText(push.path("event"))
                .filter(EVENTS::contains)
                .flatMap(known -> AfterShipRecords.parse(push.path("msg")))
                .map(record -> update(record, push, request))
                .orElseGet(() -> new ProviderEvent.Other(request.text())));
    }

    private static ProviderEvent update(ProviderRecord record, JsonNode push, WebhookRequest request) {
        Optional<Instant> sentAt = LenientJson.integer(push.path("ts")).flatMap(LenientJson::epochSecond);
        TrackingSnapshot snapshot = AfterShipSnapshots.of(record, sentAt.orElse(null));
        String id = LenientJson.shortText(push.path("event_id")).orElseGet(() -> DigestUtils.sha256Hex(request.body()));
        return record.update(id, snapshot, AfterShipSnapshots.isStopped(record), request.text());
    }

    /** Webhooks are set for the whole AfterShip organisation. */
    @Override
    public boolean isShared() {
        return true;
    }
}
