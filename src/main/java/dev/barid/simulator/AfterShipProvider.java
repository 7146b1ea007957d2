package dev.barid.simulator;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.Parcel.Scan;
import dev.barid.simulator.ReceiptRetries.Failure;
import dev.barid.simulator.SimulatedTracking.Stage;
import dev.barid.simulator.TrackingRequest.Result;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.EnumSet;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import tools.jackson.databind.node.JsonNodeFactory;

/** AfterShip's Tracking API, under any dated version, and its signed webhook. */
final class AfterShipProvider extends TrackingProvider<AfterShipRequest> {
    static final String PATH = "/tracking/";

    private static final ReceiptRetries RETRIES = new ReceiptRetries(
            13, EnumSet.complementOf(EnumSet.of(Failure.NOT_200)), Duration.ofSeconds(30), Duration.ofMinutes(2));

    AfterShipProvider(Clock clock) {
        super(clock);
    }

    static String signatureOf(String body, String secret) {
        return Base64.getEncoder().encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmac(body));
    }

    @Override
    AfterShipRequest read(HttpExchange exchange) throws IOException {
        return AfterShipRequest.read(exchange);
    }

    @Override
    Arrival knock(AfterShipRequest request) {
        return door.knock(request.endpoint(), request.target()::limitGiven);
    }

    @Override
    HttpReply refusal(int status) {
        return switch (status) {
            case 401 -> AfterShipError.INVALID_KEY.reply();
            case 429 -> AfterShipError.THROTTLED.reply();
            default -> AfterShipEnvelope.serverError(status);
        };
    }

    @Override
    HttpReply withRateHeaders(HttpReply reply, AfterShipRequest request, Arrival arrival) {
        SlidingWindow.Room room = arrival.room();
        boolean unlimited = room.limit() == 0;
        int limit = unlimited ? request.target().documentedLimit : room.limit();
        int left = unlimited ? limit : room.left();
        // Rounded up, so that whoever waits until then finds room.
        long reset = room.growsAt().minusNanos(1).getEpochSecond() + 1;
        return reply.withHeader("X-RateLimit-Limit", Integer.toString(limit))
                .withHeader("X-RateLimit-Remaining", Integer.toString(reply.status() == 429 ? 0 : left))
                .withHeader("X-RateLimit-Reset", Long.toString(reset));
    }

    @Override
    Result serve(AfterShipRequest request, Instant now) {
        return switch (request.target()) {
            case CREATE -> AfterShipCreate.serve(request.body(), parcels, now);
            case LIST -> Result.of(AfterShipListing.serve(request, parcels));
            case GET -> byId(request.id(), AfterShipProvider::show);
            case RETRACK -> byId(request.id(), parcel -> retrack(parcel, now));
            case DELETE -> byId(request.id(), this::delete);
            case UNKNOWN -> Result.of(AfterShipError.WRONG_URL.reply());
        };
    }

    private Result byId(String id, Function<Parcel, HttpReply> endpoint) {
        if (!AfterShipIds.isWellFormed(id)) {
            return Result.of(AfterShipError.ID_INVALID.reply());
        }
        Parcel parcel = AfterShipIds.find(id, parcels);
        return Result.of(parcel == null ? AfterShipError.NOT_REGISTERED.reply() : endpoint.apply(parcel));
    }

    private static HttpReply retrack(Parcel parcel, Instant now) {
        if (parcel.isTracking()) {
            return AfterShipError.STILL_ACTIVE.reply();
        }
        if (parcel.wasRetracked()) {
            return AfterShipError.RETRACK_USED.reply();
        }
        parcel.retrack(now);
        return show(parcel);
    }

    private HttpReply delete(Parcel parcel) {
        parcels.delete(parcel);
        return show(parcel);
    }

    private static HttpReply show(Parcel parcel) {
        return AfterShipEnvelope.success(200, AfterShipTracking.of(parcel));
    }

    @Override
    String applyScan(Parcel parcel, Scan scan) {
        boolean firstOfItsTag = parcel.scansOldestFirst().stream().noneMatch(known -> known.stage() == scan.stage());
        parcel.add(scan);
        if (scan.stage() == Stage.DELIVERED) {
            parcel.stop(new Parcel.Stop(scan.foundAt(), false));
        }
        return update(parcel, firstOfItsTag);
    }

    @Override
    String expiryPushOf(Parcel parcel) {
        return update(parcel, false);
    }

    @Override
    Receipt signed(URI webhook, String body) {
        String signature = signatureOf(body, Simulator.AFTERSHIP_WEBHOOK_SECRET);
        return new Receipt(
                webhook, Map.of("Content-Type", "application/json", "aftership-hmac-sha256", signature), body, RETRIES);
    }

    private static String update(Parcel parcel, boolean firstOfItsTag) {
        return JsonNodeFactory.instance
                .objectNode()
                // Not seeded: a hub that outlives the simulator would take a repeated id for a duplicate.
                .put("event_id", UUID.randomUUID().toString())
                .put("event", "tracking_update")
                .put("is_tracking_first_tag", firstOfItsTag)
                .set("msg", AfterShipTracking.of(parcel))
                .put("ts", parcel.updatedAt().getEpochSecond())
                .toString();
    }
}
