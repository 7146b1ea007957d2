package dev.barid.faults;

import static java.util.stream.Collectors.toMap;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Three views of one run: what callers were told, what the providers saw, and what the hub says.
 *
 * @param inboxes the texts in each user's inbox
 * @param stuck what was still waiting or under way when the run gave up on it
 * @param interrupted the calls whose result was not written within their lease
 */
record Evidence(
        Script script,
        Told told,
        List<MessageCall> calls,
        List<TrackingCall> trackingCalls,
        Map<String, Report> reports,
        Map<String, JsonNode> shipments,
        Map<String, List<String>> inboxes,
        List<JsonNode> callbacks,
        long interrupted,
        Map<String, Long> stuck) {

    /** Of one notification. Its deliveries are in the order of its recipients. */
    record Report(Map<String, Integer> counts, List<JsonNode> deliveries) {}

    static Evidence gather(HubCluster cluster, Script script, Told told, Instant since) {
        Api shop = cluster.shop();
        return new Evidence(
                script,
                told,
                cluster.twilio.calls().stream()
                        .filter(call -> call.at().isAfter(since))
                        .toList(),
                cluster.simulator.track17().calls().stream()
                        .filter(call -> call.at().isAfter(since))
                        .toList(),
                told.notifications.stream()
                        .map(notification -> new Sent(shop, notification.id()))
                        .collect(toMap(Sent::id, Evidence::reportOf)),
                told.shipments.entrySet().stream()
                        .collect(toMap(
                                Map.Entry::getKey,
                                shipment -> shop.get("/v1/shipments/" + shipment.getValue())
                                        .json())),
                told.events.values().stream()
                        .distinct()
                        .collect(toMap(
                                user -> user,
                                user -> shop.get("/v1/users/" + user + "/inbox?limit=100")
                                        .json()
                                        .findValuesAsString("body"))),
                cluster.receiver.posts().stream()
                        .map(post -> post.json().path("data"))
                        .toList(),
                cluster.jdbc
                        .sql("""
                                SELECT count(*) FROM any_attempt JOIN delivery_history ON id = delivery_id
                                WHERE (code = 'interrupted' OR (state = 'FAILED_PERMANENT' AND number = calls)) AND started_at > :since
                                  AND id > :first AND delivery_id > :first AND tenant = 'shop'
                                """)
                        .param("since", Row.timestamp(since))
                        .param("first", Ids.lowerBound(since))
                        .query(Long.class)
                        .single(),
                unfinished(cluster));
    }

    private static Report reportOf(Sent sent) {
        return new Report(
                sent.counts(),
                sent.deliveries().stream()
                        .sorted(Comparator.comparingInt(
                                delivery -> delivery.path("row").asInt()))
                        .toList());
    }

    static Map<String, Long> unfinished(HubCluster cluster) {
        return cluster.jdbc.sql("""
                        SELECT what, count(*) FROM (
                            SELECT 'work in ' || lane AS what FROM work WHERE group_id IS NULL AND lane NOT LIKE 'lookup.%'
                                -- A travelling parcel always has a timer for its next look-up.
                                AND (route LIKE '%@REFRESH' AND turn IS NULL) IS NOT TRUE
                                -- A campaign has one timer until it expires.
                                AND NOT EXISTS (SELECT FROM notification
                                                WHERE id = work.id AND campaign AND expires_at = work.due_at AND turn IS NULL)
                            UNION ALL SELECT 'campaigns' FROM campaign WHERE due_at IS NOT NULL
                            UNION ALL SELECT state || ' deliveries' FROM pending_delivery
                            UNION ALL SELECT 'runs' FROM run WHERE ended_at IS NULL
                            UNION ALL SELECT 'digests' FROM digest_window
                            UNION ALL SELECT 'leases' FROM lease
                            UNION ALL SELECT 'receipts' FROM unmatched_event WHERE retry_at IS NOT NULL
                            UNION ALL SELECT 'pushes' FROM parcel_update
                            UNION ALL SELECT 'shipments' FROM shipment WHERE registration IN ('PENDING', 'SUBMITTING', 'UNKNOWN')) AS waiting
                        GROUP BY what
                        """).query(Row.toMap(row -> row.text("what"), row -> row.bigint("count")));
    }
}
