package dev.barid.provider.track17;

import dev.barid.infra.Json;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.tracking.AccountQueries;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.provider.spi.tracking.TrackingRules;
import dev.barid.provider.support.HttpAdapter;
import dev.barid.provider.support.tracking.JsonApi;
import dev.barid.provider.support.tracking.LenientJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every request is a POST. A call for parcels sends an array of records. */
record Track17Adapter(JsonApi api, HttpTransport http, TrackingRules rules)
        implements Tracker, AccountQueries, HttpAdapter {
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
        List<ObjectNode> records = items.stream()
                .map(request == Request.REGISTER ? Track17Records::registration : Track17Records::reference)
                .toList();
        try {
            return Track17Replies.read(request, items, http.call(api.post(pathOf(request), records), gate));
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
        return Optional.of(this);
    }

    @Override
    public Allowance allowance(CallGate gate) throws CallFailedException {
        JsonNode quota = post("/getquota", List.of(), gate).path("data");
        // 17TRACK has been seen to report a negative remainder.
        return new Allowance(count(quota.path("quota_total")), Math.max(0, count(quota.path("quota_remain"))));
    }

    @Override
    public FailedPushes failedPushes(int page, CallGate gate) throws CallFailedException {
        JsonNode list = post(
                "/gettracklist", Map.of("push_status", "Failure", "order_by", "PushTimeDesc", "page_no", page), gate);
        JsonNode rows = list.path("data").path("accepted");
        long pages = LenientJson.integer(list.path("page").path("page_total")).orElse(0L);
        if (!rows.isArray() && !list.path("page").isObject()) {
            throw new CallFailedException(JsonApi.UNREADABLE);
        }
        List<FailedPush> pushes = LenientJson.objects(rows)
                .flatMap(row -> Track17Records.parse(row).stream())
                .map(row -> new FailedPush(
                        row.number(),
                        row.carrier(),
                        LenientJson.instant(row.json().path("push_time")).orElse(null)))
                .toList();
        return new FailedPushes(pushes, page < pages);
    }

    private JsonNode post(String path, Object body, CallGate gate) throws CallFailedException {
        HttpReply reply = http.call(api.post(path, body), gate);
        CallOutcome failure = Track17Replies.failureOf(reply).orElse(null);
        if (failure instanceof CallOutcome.Failed failed) {
            throw new CallFailedException(failed);
        }
        // No record is to blame, and registrations may well work, so the account's health is left alone.
        if (failure instanceof CallOutcome.Refused refused) {
            throw new CallFailedException(Failure.DEFERRED.outcome(refused.code()));
        }
        return reply.json();
    }

    private static long count(JsonNode node) throws CallFailedException {
        return LenientJson.integer(node).orElseThrow(() -> new CallFailedException(JsonApi.UNREADABLE));
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.of(new Track17Webhook(api.key()));
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("17TRACK");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return Track17Code.explain(code);
    }
}
