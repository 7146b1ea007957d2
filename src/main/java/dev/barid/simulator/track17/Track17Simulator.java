package dev.barid.simulator.track17;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookRetries;
import dev.barid.simulator.core.receipt.WebhookRetries.Failure;
import dev.barid.simulator.core.tracking.HttpTrackingSimulator;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import dev.barid.simulator.core.tracking.SimulatedTrackingRequest.Result;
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
public final class Track17Simulator extends HttpTrackingSimulator<Track17Request> {
    public static final String PATH = "/track/v2.4/";

    private static final int LARGEST_BATCH = 40;
    private static final WebhookRetries RETRIES =
            new WebhookRetries(3, EnumSet.allOf(Failure.class), Duration.ofSeconds(30), Duration.ofMinutes(2));

    public Track17Simulator(Clock clock) {
        super(clock);
    }

    /** A plain hash, not an HMAC. */
    static String signatureOf(String body, String key) {
        return DigestUtils.sha256Hex(body + "/" + key);
    }

    @Override
    protected Track17Request read(HttpExchange exchange) throws IOException {
        return Track17Request.read(exchange);
    }

    @Override
    protected Arrival admit(Track17Request request) {
        return gate.admit();
    }

    @Override
    protected SimulatedReply refusal(int status) {
        return switch (status) {
            case 401 -> Track17Error.INVALID_KEY.reply(status);
            case 429 -> plain(status, "Too Many Requests");
            default -> Track17Error.INTERNAL.reply(status);
        };
    }

    /** 17TRACK sends none. */
    @Override
    protected SimulatedReply withRateHeaders(SimulatedReply reply, Track17Request request, Arrival arrival) {
        return reply;
    }

    @Override
    protected Result serve(Track17Request request, Instant now) {
        var records = new Track17ParcelEndpoints(parcels, request.body());
        return switch (request.method() + " " + request.endpoint()) {
            case "POST register" -> batch(request, () -> new Track17RegisterEndpoint(parcels, now).serve(request));
            case "POST gettrackinfo" -> batch(request, () -> Result.of(records.trackInfo()));
            case "POST stoptrack" -> batch(request, () -> Result.of(records.stop(now)));
            case "POST retrack" -> batch(request, () -> Result.of(records.retrack(now)));
            case "POST deletetrack" -> batch(request, () -> Result.of(records.delete()));
            case "POST gettracklist" -> Result.of(Track17ListEndpoint.serve(request, parcels));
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

    private SimulatedReply quota(Instant now) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("code", 0);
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
                JsonNodeFactory.instance
                        .objectNode()
                        .put("number", parcel.number)
                        .put("carrier", parcel.carrier.code)
                        .putNull("param")
                        .set("tag", parcel.details().get("tag")));
    }

    @Override
    protected WebhookPost signed(URI webhook, String body) {
        return new WebhookPost(
                webhook,
                Map.of("Content-Type", "application/json", "sign", signatureOf(body, TestSimulator.TRACK17_API_KEY)),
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

    private static SimulatedReply plain(int status, String text) {
        return new SimulatedReply(status, Map.of("Content-Type", "text/plain"), text);
    }
}
