package dev.barid.simulator;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.Parcel.Scan;
import dev.barid.simulator.ReceiptRetries.Failure;
import dev.barid.simulator.TrackingRequest.Result;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** 17TRACK's Tracking API v2.4 and its signed webhook. */
final class Track17Provider extends TrackingProvider<Track17Request> {
    static final String PATH = "/track/v2.4/";

    private static final int LARGEST_BATCH = 40;
    private static final ReceiptRetries RETRIES =
            new ReceiptRetries(3, EnumSet.allOf(Failure.class), Duration.ofSeconds(30), Duration.ofMinutes(2));

    Track17Provider(Clock clock) {
        super(clock);
    }

    /** A plain hash, not an HMAC. */
    static String signatureOf(String body, String key) {
        return DigestUtils.sha256Hex(body + "/" + key);
    }

    @Override
    Track17Request read(HttpExchange exchange) throws IOException {
        return Track17Request.read(exchange);
    }

    @Override
    Arrival knock(Track17Request request) {
        return door.knock();
    }

    @Override
    HttpReply refusal(int status) {
        return switch (status) {
            case 401 -> Track17Error.INVALID_KEY.reply(status);
            case 429 -> plain(status, "Too Many Requests");
            default -> Track17Error.INTERNAL.reply(status);
        };
    }

    /** 17TRACK sends none. */
    @Override
    HttpReply withRateHeaders(HttpReply reply, Track17Request request, Arrival arrival) {
        return reply;
    }

    @Override
    Result serve(Track17Request request, Instant now) {
        var records = new Track17Records(parcels, request.body());
        return switch (request.method() + " " + request.endpoint()) {
            case "POST register" -> batch(request, () -> new Track17Register(parcels, now).serve(request));
            case "POST gettrackinfo" -> batch(request, () -> Result.of(records.trackInfo()));
            case "POST stoptrack" -> batch(request, () -> Result.of(records.stop(now)));
            case "POST retrack" -> batch(request, () -> Result.of(records.retrack(now)));
            case "POST deletetrack" -> batch(request, () -> Result.of(records.delete()));
            case "POST gettracklist" -> Result.of(Track17Listing.serve(request, parcels));
            case "POST getquota" -> Result.of(quota(now));
            default -> Result.of(plain(404, "Not Found"));
        };
    }

    private static Result batch(Track17Request request, Supplier<Result> endpoint) {
        JsonNode records = request.body();
        if (!records.isArray() || records.isEmpty() || !records.valueStream().allMatch(JsonNode::isObject)) {
            return Result.of(Track17Error.DATA_INVALID.reply(200));
        }
        return records.size() > LARGEST_BATCH ? Result.of(Track17Error.TOO_MANY_RECORDS.reply(200)) : endpoint.get();
    }

    private HttpReply quota(Instant now) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("code", 0);
        json.putObject("data")
                .put("quota_total", (long) parcels.charges() + parcels.allowance())
                .put("quota_used", parcels.charges())
                .put("quota_remain", parcels.allowance())
                .put("today_used", parcels.chargesOnDayOf(now))
                .put("max_track_daily", 0)
                .put("free_email_quota", 300)
                .put("free_email_quotaused", 0);
        return HttpReply.json(200, json);
    }

    @Override
    String applyScan(Parcel parcel, Scan scan) {
        parcel.add(scan);
        return event("TRACKING_UPDATED", Track17Snapshot.of(parcel));
    }

    @Override
    String expiryPushOf(Parcel parcel) {
        return event(
                "TRACKING_STOPPED",
                JsonNodeFactory.instance
                        .objectNode()
                        .put("number", parcel.number)
                        .put("carrier", parcel.carrier.code)
                        .putNull("param")
                        .set("tag", parcel.details().get("tag")));
    }

    @Override
    Receipt signed(URI webhook, String body) {
        return new Receipt(
                webhook,
                Map.of("Content-Type", "application/json", "sign", signatureOf(body, Simulator.TRACK17_API_KEY)),
                body,
                RETRIES);
    }

    private static String event(String name, ObjectNode data) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("event", name)
                .set("data", data)
                .toString();
    }

    private static HttpReply plain(int status, String text) {
        return new HttpReply(status, Map.of("Content-Type", "text/plain"), text);
    }
}
