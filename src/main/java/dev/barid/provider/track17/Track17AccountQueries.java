package dev.barid.provider.track17;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.tracking.AccountQueries;
import dev.barid.provider.support.tracking.JsonApi;
import dev.barid.provider.support.tracking.LenientJson;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Reads the quota, and lists the records whose last push failed. */
record Track17AccountQueries(JsonApi api, HttpTransport http) implements AccountQueries {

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
        return new FailedPushes(
                LenientJson.objects(rows)
                        .flatMap(row -> Track17Records.parse(row).stream())
                        .map(row -> new FailedPush(
                                row.number(),
                                row.carrier(),
                                LenientJson.instant(row.json().path("push_time"))
                                        .orElse(null)))
                        .toList(),
                page < pages);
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
}
