package dev.barid.simulator.track17;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookRetries;
import dev.barid.simulator.core.receipt.WebhookRetries.Failure;
import dev.barid.simulator.core.tracking.HttpTrackingSimulator;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** 17TRACK's Tracking API v2.4 and its signed webhook. */
public final class Track17Simulator extends HttpTrackingSimulator<Track17Request> {
    public static final String API_KEY = "simulator-17track-key";

    private static final String PATH = "/track/v2.4/";
    private static final int MAX_BATCH_SIZE = 40;
    private static final WebhookRetries RETRIES =
            new WebhookRetries(3, EnumSet.allOf(Failure.class), Duration.ofSeconds(30), Duration.ofMinutes(2));

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("17track", Track17Simulator::new);
        }
    }

    private Track17Simulator(SimulatorContext context) {
        super(context, PATH);
    }

    @Override
    public Optional<String> summary() {
        return Optional.of("17TRACK   %s/track/v2.4  api_key %s".formatted(baseUrl, API_KEY));
    }

    /** 17TRACK signs with a plain hash, not an HMAC. */
    static String signatureOf(String body, String key) {
        return DigestUtils.sha256Hex(body + "/" + key);
    }

    @Override
    protected Track17Request read(HttpExchange exchange) throws IOException {
        return new Track17Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getPath().substring(PATH.length()),
                API_KEY.equals(exchange.getRequestHeaders().getFirst("17token")),
                AnyJson.parse(HttpListener.bodyOf(exchange)));
    }

    @Override
    protected SimulatedReply errorReply(int status) {
        return switch (status) {
            case 401 -> Track17Error.INVALID_KEY.reply(status);
            case 429 -> plain(status, "Too Many Requests");
            default -> Track17Error.INTERNAL.reply(status);
        };
    }

    @Override
    protected SimulatedReply serve(Track17Request request, Instant now) {
        var records = new Track17ParcelEndpoints(parcels, request.body());
        return switch (request.method() + " " + request.endpoint()) {
            case "POST register" -> batch(request, () -> new Track17RegisterEndpoint(parcels, now).serve(request));
            case "POST gettrackinfo" -> batch(request, records::trackInfo);
            case "POST stoptrack" -> batch(request, () -> records.stop(now));
            case "POST retrack" -> batch(request, () -> records.retrack(now));
            case "POST deletetrack" -> batch(request, records::delete);
            case "POST gettracklist" -> Track17ListEndpoint.serve(request, parcels);
            case "POST getquota" -> quota(now);
            default -> plain(404, "Not Found");
        };
    }

    private static SimulatedReply batch(Track17Request request, Supplier<SimulatedReply> endpoint) {
        JsonNode records = request.body();
        if (!records.isArray() || records.isEmpty() || !records.valueStream().allMatch(JsonNode::isObject)) {
            return Track17Error.DATA_INVALID.reply(200);
        }
        return records.size() > MAX_BATCH_SIZE ? Track17Error.TOO_MANY_RECORDS.reply(200) : endpoint.get();
    }

    private SimulatedReply quota(Instant now) {
        ObjectNode json = AnyJson.object().put("code", 0);
        json.putObject("data")
                .put("quota_total", (long) parcels.charges() + parcels.allowance())
                .put("quota_used", parcels.charges())
                .put("quota_remain", parcels.allowance())
                .put("today_used", parcels.chargesOnDayOf(now))
                .put("max_track_daily", 0)
                .put("free_email_quota", 300)
                .put("free_email_quotaused", 0);
        return SimulatedReply.json(200, json);
    }

    @Override
    protected String applyScan(SimulatedParcel parcel, Scan scan) {
        parcel.add(scan);
        return event("TRACKING_UPDATED", Track17SnapshotJson.of(parcel));
    }

    @Override
    protected String expiryPushOf(SimulatedParcel parcel) {
        return event(
                "TRACKING_STOPPED",
                AnyJson.object()
                        .put("number", parcel.number)
                        .put("carrier", Track17CarrierCodes.of(parcel.carrier))
                        .putNull("param")
                        .set("tag", parcel.details().get("tag")));
    }

    @Override
    protected WebhookPost signed(URI webhook, String body) {
        return new WebhookPost(
                webhook, Map.of("Content-Type", "application/json", "sign", signatureOf(body, API_KEY)), body, RETRIES);
    }

    private static String event(String name, ObjectNode data) {
        return AnyJson.object().put("event", name).set("data", data).toString();
    }

    private static SimulatedReply plain(int status, String text) {
        return new SimulatedReply(status, Map.of("Content-Type", "text/plain"), text);
    }
}
