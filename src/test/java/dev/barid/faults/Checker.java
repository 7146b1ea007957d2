package dev.barid.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.barid.ratelimit.RateLimiter;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.tracking.TrackingCall;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Holds the evidence of a run against the promises. */
final class Checker {

    enum Rule {
        NOTHING_LOST,
        NO_SECOND_CALL,
        EACH_EVENT_ONCE,
        LIMITS_KEPT,
        NOTHING_AFTER_EXPIRY,
        NOTHING_AFTER_AN_OPT_OUT,
        NO_STATE_GOES_BACK,
        COUNTS_ADD_UP,
        FEW_UNKNOWNS,
        NOTHING_STUCK
    }

    record Breach(Rule rule, String what) {}

    /** As in {@code cluster-home/providers/}. */
    static final int SMS_A_SECOND = 40;

    static final int IN_FLIGHT = 24;
    private static final int BATCHES_A_SECOND = 3;

    /** How long a call may take from its last check to the provider's door, as seven processes share this machine. */
    private static final Duration ON_THE_WAY = Duration.ofSeconds(1);
    /** The longest that a claim, which reads consent, stays good. */
    private static final Duration CLAIM = HubCluster.CALL_TIMEOUT.plus(RateLimiter.PERMIT_TIMEOUT);

    private static final List<String> PROGRESS = List.of("UNKNOWN", "PROVIDER_ACCEPTED", "DELIVERED");

    private final Evidence evidence;
    private final Map<String, List<MessageCall>> taken;
    private final Map<String, List<JsonNode>> heard;
    private final List<Breach> breaches = new ArrayList<>();

    private Checker(Evidence evidence) {
        this.evidence = evidence;
        this.taken = evidence.calls().stream().filter(MessageCall::accepted).collect(groupingBy(MessageCall::to));
        this.heard = evidence.callbacks().stream()
                .collect(groupingBy(event -> event.path("delivery_id").asString("")));
    }

    static List<Breach> check(Evidence evidence) {
        var checker = new Checker(evidence);
        evidence.told().notifications.forEach(checker::checkNotification);
        evidence.told().shipments.keySet().forEach(checker::checkShipment);
        evidence.inboxes().forEach(checker::checkEvents);
        checker.checkTheWhole();
        return checker.breaches;
    }

    private void checkTheWhole() {
        taken.forEach((phone, calls) ->
                require(calls.size() == 1, Rule.NO_SECOND_CALL, phone + " got " + calls.size() + " messages"));
        checkLimit("SMS", evidence.calls().stream().map(MessageCall::at), SMS_A_SECOND, IN_FLIGHT / 3);
        checkLimit("tracking", evidence.trackingCalls().stream().map(TrackingCall::at), BATCHES_A_SECOND, 1);
        require(
                evidence.interrupted() <= evidence.script().crashes() * IN_FLIGHT,
                Rule.FEW_UNKNOWNS,
                evidence.interrupted() + " calls were interrupted");
        require(evidence.stuck().isEmpty(), Rule.NOTHING_STUCK, evidence.stuck().toString());
    }

    private void checkLimit(String kind, Stream<Instant> calls, int aSecond, int slotsOfANode) {
        double leeway = leewayOf(evidence.script(), aSecond, slotsOfANode);
        double ahead = furthestAhead(calls, aSecond);
        require(ahead <= leeway, Rule.LIMITS_KEPT, "%s ran %.0f calls ahead of its limit".formatted(kind, ahead));
    }

    static double leewayOf(Script script, int aSecond, int slotsOfANode) {
        return 1 + aSecond * ON_THE_WAY.toMillis() / 1e3 + (script.has(Disturbance.NODE_FROZEN) ? slotsOfANode : 0);
    }

    /** Of an even pace, over every stretch between two calls. So a leeway is given once, and not for each second. */
    static double furthestAhead(Stream<Instant> calls, int aSecond) {
        long[] times = calls.mapToLong(Instant::toEpochMilli).sorted().toArray();
        double ahead = 0;
        double furthest = 0;
        for (int index = 1; index < times.length; index++) {
            ahead = Math.max(0, ahead + 1 - (times[index] - times[index - 1]) * aSecond / 1e3);
            furthest = Math.max(furthest, ahead);
        }
        return furthest;
    }

    private void checkNotification(Told.Notification notification) {
        Evidence.Report report = evidence.reports().get(notification.id());
        Map<String, Integer> listed = report.deliveries().stream()
                .collect(toMap(delivery -> delivery.path("state").asString(), any -> 1, Integer::sum));
        require(
                listed.equals(report.counts()),
                Rule.COUNTS_ADD_UP,
                notification.id() + " counts " + report.counts() + " and lists " + listed);
        if (report.deliveries().size() != notification.phones().size()) {
            breaches.add(new Breach(
                    Rule.NOTHING_LOST,
                    notification.id() + " has " + report.deliveries().size() + " deliveries"));
            return;
        }
        for (int index = 0; index < notification.phones().size(); index++) {
            String phone = notification.phones().get(index);
            JsonNode delivery = report.deliveries().get(index);
            checkState(phone, delivery, notification.expiresAt() != null);
            checkTime(phone, notification.expiresAt(), Duration.ZERO, Rule.NOTHING_AFTER_EXPIRY);
            checkTime(phone, evidence.told().optOuts.get(phone), CLAIM, Rule.NOTHING_AFTER_AN_OPT_OUT);
            checkCallbacks(delivery);
        }
    }

    /** A message went out, or its state says why not; and none is said to have gone out that did not. */
    private void checkState(String phone, JsonNode delivery, boolean couldExpire) {
        boolean arrived = taken.containsKey(phone);
        boolean reported = evidence.told().deliveredReceipts.contains(phone);
        Script script = evidence.script();
        boolean honest = switch (delivery.path("state").asString()) {
            case "DELIVERED" -> arrived;
            case "PROVIDER_ACCEPTED" -> arrived && !reported;
            case "UNKNOWN" -> !reported && (script.crashes() > 0 || arrived);
            case "EXPIRED" -> !arrived && couldExpire;
            case "SUPPRESSED" -> !arrived && evidence.told().optOuts.containsKey(phone);
            // A call that was interrupted, and that its node proved unsent only after it had expired.
            case "FAILED_PERMANENT" ->
                !arrived && couldExpire && statesHeardOf(delivery).contains("UNKNOWN");
            case "DEAD_LETTER" -> !arrived && script.has(Disturbance.PROVIDERS_DOWN);
            default -> false;
        };
        require(
                honest,
                Rule.NOTHING_LOST,
                "%s, arrived %s, reported %s: %s".formatted(phone, arrived, reported, delivery));
    }

    /** A thawed node's calls may have passed their last check before it froze. */
    private void checkTime(String phone, Instant deadline, Duration stale, Rule rule) {
        if (deadline != null) {
            Instant latest = deadline.plus(stale).plus(ON_THE_WAY);
            taken.getOrDefault(phone, List.of())
                    .forEach(call -> require(
                            call.at().isBefore(latest),
                            rule,
                            phone + " was sent " + Duration.between(deadline, call.at()) + " after"));
        }
    }

    private List<String> statesHeardOf(JsonNode delivery) {
        return heard.getOrDefault(delivery.path("delivery_id").asString(), List.of()).stream()
                .filter(event -> event.path("version").asInt()
                        <= delivery.path("version").asInt())
                .sorted(Comparator.comparingInt(event -> event.path("version").asInt()))
                .map(event -> event.path("state").asString())
                .toList();
    }

    /** In the order of their versions they only move on, and end at the state that the hub reports. */
    private void checkCallbacks(JsonNode delivery) {
        List<String> states = statesHeardOf(delivery);
        for (int index = 1; index < states.size(); index++) {
            String before = states.get(index - 1);
            String after = states.get(index);
            require(
                    before.equals(after)
                            || before.equals("UNKNOWN")
                            // Its node proved it unsent, and it was sent again.
                            || (before.equals("PLANNED")
                                    && index > 1
                                    && states.get(index - 2).equals("UNKNOWN"))
                            || (PROGRESS.contains(before) && PROGRESS.indexOf(before) < PROGRESS.indexOf(after)),
                    Rule.NO_STATE_GOES_BACK,
                    delivery.path("delivery_id") + " went " + states);
        }
        require(
                states.contains(delivery.path("state").asString()),
                Rule.NOTHING_LOST,
                "The callbacks were " + states + " for " + delivery);
    }

    /** Each message is a count, and the names of that many events. */
    private void checkEvents(String user, List<String> messages) {
        Told told = evidence.told();
        var named = new ArrayList<String>();
        for (String message : messages) {
            List<String> words = List.of(message.split(" ", -1));
            require(Integer.parseInt(words.get(0)) == words.size() - 1, Rule.EACH_EVENT_ONCE, "Miscounted: " + message);
            named.addAll(words.subList(1, words.size()));
        }
        named.forEach(
                name -> require(user.equals(told.events.get(name)), Rule.EACH_EVENT_ONCE, name + " went to " + user));
        told.events.forEach((name, owner) -> {
            int times = Collections.frequency(named, name);
            boolean asTold = told.doubtfulEvents.contains(name)
                    ? times <= 1
                    : times == (told.cancelledEvents.contains(name) ? 0 : 1);
            require(asTold || !owner.equals(user), Rule.EACH_EVENT_ONCE, name + " is in " + times + " messages");
        });
    }

    private void checkShipment(String number) {
        JsonNode shipment = evidence.shipments().get(number);
        long registrations = evidence.trackingCalls().stream()
                .filter(call -> call.registered().contains(number))
                .count();
        require(registrations <= 1, Rule.NO_SECOND_CALL, number + " was paid for " + registrations + " times");
        require(
                registrations > 0
                        && shipment.path("registration").asString().equals("REGISTERED")
                        && (!evidence.told().deliveredPushes.contains(number)
                                || shipment.path("status").asString("").equals("DELIVERED")),
                Rule.NOTHING_LOST,
                number + ", registered " + registrations + " times: " + shipment);
    }

    private void require(boolean kept, Rule rule, String what) {
        if (!kept) {
            breaches.add(new Breach(rule, what));
        }
    }
}
