package dev.barid.provider.track17;

import dev.barid.infra.Json;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.tracking.AccountQueries;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.provider.spi.tracking.TrackingRules;
import dev.barid.provider.support.tracking.JsonApi;
import java.util.List;
import java.util.Optional;

/** Every request is a POST of an array of records. */
final class Track17Adapter implements Tracker {
    private final JsonApi api;
    private final TrackingRules rules;
    private final HttpTransport http;

    Track17Adapter(JsonApi api, TrackingRules rules, Context context) {
        this.api = api;
        this.rules = rules;
        this.http = context.openHttp(api.baseUrl());
    }

    @Override
    public TrackingRules rules() {
        return rules;
    }

    @Override
    public int maxRecords(Request request) {
        return Track17Provider.MAX_RECORDS;
    }

    @Override
    public int bytesOf(TrackingItem item) {
        return Json.bytes(Track17Records.registration(item)).length + ",".length();
    }

    @Override
    public BatchReply call(Request request, List<TrackingItem> items, CallGate gate) {
        HttpCall call = api.post(
                pathOf(request),
                items.stream()
                        .map(request == Request.REGISTER ? Track17Records::registration : Track17Records::reference)
                        .toList());
        try {
            return Track17Replies.read(request, items, http.call(call, gate));
        } catch (CallFailedException e) {
            return BatchReply.ofWholeCall(e.outcome());
        }
    }

    private static String pathOf(Request request) {
        return switch (request) {
            case REGISTER -> "/register";
            case LOOK_UP -> "/gettrackinfo";
            case STOP -> "/stoptrack";
            case RESTART -> "/retrack";
            case DELETE -> "/deletetrack";
        };
    }

    @Override
    public boolean isReturned(String subStatus) {
        return subStatus.equals("Exception_Returned");
    }

    @Override
    public Optional<AccountQueries> accountQueries() {
        return Optional.of(new Track17AccountQueries(api, http));
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.of(new Track17Webhook(api.key()));
    }

    @Override
    public void close() {
        http.close();
    }
}
