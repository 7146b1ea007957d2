package dev.barid.provider.aftership;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.provider.spi.tracking.ItemRejection;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.provider.support.tracking.JsonApi;
import dev.barid.provider.support.tracking.LenientJson;
import dev.barid.provider.support.tracking.ProviderRecord;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Classifies a reply by its status and {@code meta.code}. */
record AfterShipReplies(Clock clock) {
    private static final String NOT_FOUND = "4004";

    /** Reads the reply to a registration, a restart or a deletion. */
    BatchReply ofOne(TrackingItem item, HttpReply reply) {
        JsonNode tracking = reply.json().path("data");
        if (isAcceptance(reply)) {
            return BatchReply.perItem(Map.of(item.parcel(), AfterShipRecords.resultOfWrite(tracking, false)));
        }
        CallOutcome outcome = outcomeOf(reply);
        return outcome instanceof CallOutcome.Refused refused
                ? BatchReply.perItem(Map.of(item.parcel(), resultOf(refused.code(), item, reply.json())))
                : BatchReply.ofWholeCall(outcome);
    }

    BatchReply ofList(List<TrackingItem> items, HttpReply reply) {
        if (!isAcceptance(reply)) {
            CallOutcome outcome = outcomeOf(reply);
            return outcome.equals(Refusal.REJECTED.outcome(NOT_FOUND))
                    ? found(items, List.of(), new ItemResult.NotRegistered())
                    : BatchReply.ofWholeCall(outcome);
        }
        JsonNode page = reply.json().path("data");
        if (!page.path("trackings").isArray()) {
            return BatchReply.ofWholeCall(JsonApi.UNREADABLE);
        }
        return found(
                items,
                LenientJson.objects(page.path("trackings"))
                        .flatMap(tracking -> AfterShipRecords.parse(tracking).stream())
                        .toList(),
                page.path("pagination").path("has_next_page").booleanValue(false)
                        ? new ItemResult.Failed(Failure.DEFERRED.outcome("next_page"))
                        : new ItemResult.NotRegistered());
    }

    private static BatchReply found(List<TrackingItem> items, List<ProviderRecord> records, ItemResult ifMissing) {
        var results = new HashMap<UUID, ItemResult>();
        for (TrackingItem item : items) {
            List<ProviderRecord> possible =
                    records.stream().filter(record -> record.couldBe(item)).toList();
            Optional<ItemResult> result = ProviderRecord.bestFor(item, possible)
                    .map(record ->
                            record.done(AfterShipSnapshots.of(record, null), AfterShipSnapshots.isStopped(record)));
            results.put(item.parcel(), result.orElse(ifMissing));
        }
        return BatchReply.perItem(results);
    }

    private static ItemResult resultOf(String code, TrackingItem item, JsonNode reply) {
        Set<CarrierDetail> named =
                AfterShipRecords.DETAILS.namedIn(reply.path("meta").path("message"));
        return switch (code) {
            // Already registered, or still active.
            case "4003", "4013" -> AfterShipRecords.resultOfWrite(reply.path("data"), true);
            // Some field's value is invalid.
            case "4008" ->
                new ItemResult.Refused(
                        named.isEmpty() ? ItemRejection.REJECTED : ItemRejection.DETAILS_REQUIRED, code, named);
            case NOT_FOUND -> new ItemResult.NotRegistered();
            default -> refusalOf(code, item, named);
        };
    }

    private static ItemResult refusalOf(String code, TrackingItem item, Set<CarrierDetail> named) {
        ItemRejection rejection = AfterShipCode.rejectionOf(code);
        // One code stands for a carrier that is not detected, not enabled or not supported.
        if (rejection == ItemRejection.CARRIER_NOT_DETECTED && item.carrier() != null) {
            return new ItemResult.Refused(ItemRejection.INVALID_CARRIER, code);
        }
        return new ItemResult.Refused(rejection, code, rejection == ItemRejection.DETAILS_REQUIRED ? named : Set.of());
    }

    private static boolean isAcceptance(HttpReply reply) {
        return reply.isSuccess()
                && codeIn(reply).filter(code -> code.startsWith("2")).isPresent()
                && reply.json().path("data").isObject();
    }

    private CallOutcome outcomeOf(HttpReply reply) {
        if (reply.isSuccess()) {
            return JsonApi.UNREADABLE;
        }
        String code = codeIn(reply).orElse(null);
        // Any other 404 says that base_url is wrong.
        boolean aboutTheTracking = reply.status() == 404 && (NOT_FOUND.equals(code) || "4015".equals(code));
        return reply.withRateLimitReset(clock.instant())
                .outcome(code, aboutTheTracking ? Optional.of(Refusal.REJECTED) : Optional.empty());
    }

    private static Optional<String> codeIn(HttpReply reply) {
        return LenientJson.integer(reply.json().path("meta").path("code")).map(String::valueOf);
    }
}
