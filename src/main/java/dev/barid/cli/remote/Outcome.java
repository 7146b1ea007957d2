package dev.barid.cli.remote;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What has become of a notification.
 *
 * @param deliveries the first thousand
 */
record Outcome(JsonNode notification, List<JsonNode> deliveries) {
    private static final Set<String> SENT = Set.of("PROVIDER_ACCEPTED", "DELIVERED", "READ");
    private static final Set<String> NOT_SENT = Set.of("SUPPRESSED", "EXPIRED", "FAILED_PERMANENT", "DEAD_LETTER");
    private static final int SHOWN = 20;

    static String pathOf(String id) {
        return "/v1/notifications/" + Port.escaped(id);
    }

    static Outcome of(Port hub, JsonNode notification) {
        String path = pathOf(notification.path("notification_id").asString());
        return new Outcome(
                notification,
                Table.rows(hub.get(path + "/deliveries?limit=1000").path("data")));
    }

    static boolean isOver(JsonNode notification) {
        return Set.of("DONE", "CANCELLED").contains(notification.path("state").asString());
    }

    static Exit ofDelivery(JsonNode delivery) {
        return SENT.contains(stateOf(delivery))
                ? Exit.DONE
                : NOT_SENT.contains(stateOf(delivery)) ? Exit.FAILED : Exit.OPEN;
    }

    private static String stateOf(JsonNode delivery) {
        return delivery.path("state").asString();
    }

    Exit exit() {
        if (notification.path("state").asString().equals("CANCELLED")
                || without(NOT_SENT, Set.of(Exit.DONE, Exit.OPEN)) > 0) {
            return Exit.FAILED;
        }
        return isOver(notification) && without(Set.of("UNKNOWN"), Set.of(Exit.DONE)) == 0 ? Exit.DONE : Exit.OPEN;
    }

    /** How many deliveries are in these states, less those whose chain of fallbacks holds one that makes up for them. */
    private long without(Set<String> states, Set<Exit> makingUp) {
        Map<String, JsonNode> byId = deliveries.stream()
                .collect(toMap(each -> each.path("delivery_id").asString(), each -> each));
        var madeUpFor = new HashSet<JsonNode>();
        deliveries.stream()
                .filter(each -> makingUp.contains(ofDelivery(each)))
                .forEach(each -> madeUpFor.add(firstOfChain(each, byId)));
        List<JsonNode> listed = deliveries.stream()
                .filter(each -> states.contains(stateOf(each)))
                .toList();
        long counted = states.stream()
                .mapToLong(state -> notification.path("counts").path(state).asLong(0))
                .sum();
        // The list was read a moment after the counts, so either may know of more.
        return Math.max(counted, listed.size())
                - listed.stream()
                        .filter(each -> madeUpFor.contains(firstOfChain(each, byId)))
                        .count();
    }

    private static JsonNode firstOfChain(JsonNode delivery, Map<String, JsonNode> byId) {
        return Stream.iterate(
                        delivery,
                        Objects::nonNull,
                        later -> byId.get(later.path("fallback_of").asString("")))
                .reduce(delivery, (later, earlier) -> earlier);
    }

    void show(Screen screen) {
        ObjectNode whole = notification.deepCopy().asObject();
        whole.putArray("deliveries").addAll(deliveries);
        screen.document(whole);
        String counts = notification
                .path("counts")
                .propertyStream()
                .filter(count -> count.getValue().asLong() != 0)
                .map(count -> Table.number(count.getValue().asLong()) + " " + count.getKey())
                .collect(joining(", "));
        screen.say("Notification " + notification.path("notification_id").asString() + " ("
                + notification.path("notification_type").asString() + ") is "
                + notification.path("state").asString()
                + (counts.isEmpty() ? "." : ": " + counts + "."));
        // Of many, those that need a look.
        List<JsonNode> shown = deliveries.size() <= SHOWN
                ? deliveries
                : deliveries.stream()
                        .filter(each -> ofDelivery(each) != Exit.DONE)
                        .limit(SHOWN)
                        .toList();
        showDeliveries(screen, shown);
        if (!shown.isEmpty() && shown.size() < deliveries.size()) {
            screen.say("Only the first that were not sent are shown.");
        }
    }

    static void showDeliveries(Screen screen, List<JsonNode> deliveries) {
        screen.table(
                deliveries,
                Table.text("DELIVERY", "delivery_id"),
                Table.figure("ROW", delivery -> delivery.path("row").asString()),
                Table.text("USER", "user_id"),
                Table.text("CHANNEL", "channel"),
                Table.text("STATE", "state"),
                Table.text("REASON", "status_reason"),
                Table.text("ACCOUNT", "provider"),
                Table.count("ATTEMPTS", "attempt_count"));
    }
}
