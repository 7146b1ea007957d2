package dev.barid.provider.aftership;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.Json;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.ItemRejection;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.provider.spi.tracking.TrackingRules;
import dev.barid.provider.support.HttpAdapter;
import dev.barid.provider.support.UrlEncodedForm;
import dev.barid.provider.support.tracking.JsonApi;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * AfterShip cannot stop a tracking: marking it as completed falsifies its status, and deleting it makes a restart cost
 * again.
 */
record AfterShipAdapter(
        JsonApi api, HttpTransport http, TrackingRules rules, Optional<WebhookFormat> webhook, AfterShipReplies replies)
        implements Tracker, HttpAdapter {
    /** An id comes from outside and goes into a URL's path. */
    private static final Pattern ID = Pattern.compile("[\\w-]+");

    @Override
    public int maxRecords(Request request) {
        return switch (request) {
            case REGISTER, RESTART, DELETE -> 1;
            case LOOK_UP -> 50;
            case STOP -> 0;
        };
    }

    @Override
    public int bytesOf(TrackingItem item) {
        return Json.bytes(AfterShipRecords.registration(item)).length;
    }

    @Override
    public BatchReply call(Request request, List<TrackingItem> items, CallGate gate) {
        if (items.isEmpty() || items.size() > maxRecords(request)) {
            return BatchReply.ofWholeCall(Refusal.REJECTED.outcome("unsupported_request"));
        }
        try {
            TrackingItem first = items.get(0);
            return switch (request) {
                case LOOK_UP -> replies.ofList(items, http.call(lookUp(items), gate));
                case REGISTER ->
                    replies.ofOne(first, http.call(api.post("/trackings", AfterShipRecords.registration(first)), gate));
                default -> change(request, first, gate);
            };
        } catch (CallFailedException e) {
            return BatchReply.ofWholeCall(e.outcome());
        }
    }

    /** Asks for the largest page, as a number can be listed under several carriers. */
    private HttpCall lookUp(List<TrackingItem> items) {
        String numbers = items.stream().map(TrackingItem::number).collect(joining(","));
        return api.get("/trackings?" + UrlEncodedForm.encode(Map.of("tracking_numbers", numbers)) + "&limit=200");
    }

    private BatchReply change(Request request, TrackingItem item, CallGate gate) throws CallFailedException {
        String id = item.providerId();
        if (id == null || !ID.matcher(id).matches()) {
            return BatchReply.perItem(
                    Map.of(item.parcel(), new ItemResult.Refused(ItemRejection.REJECTED, "no_provider_id")));
        }
        String path = "/trackings/" + id;
        HttpCall call = request == Request.DELETE ? api.delete(path) : api.post(path + "/retrack", Map.of());
        return replies.ofOne(item, http.call(call, gate));
    }

    @Override
    public boolean isReturned(String subStatus) {
        return subStatus.equals("Exception_011");
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("AfterShip");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return AfterShipCode.explain(code);
    }
}
