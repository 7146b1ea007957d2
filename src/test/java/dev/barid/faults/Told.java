package dev.barid.faults;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** What the hub acknowledged to callers and providers. Each message has a phone number of its own, which names it. */
final class Told {

    /** @param expiresAt null for one that outlives the run */
    record Notification(String id, List<String> phones, Instant expiresAt) {}

    final List<Notification> notifications = new CopyOnWriteArrayList<>();
    final Map<String, Instant> optOuts = new ConcurrentHashMap<>();
    final Set<String> deliveredReceipts = ConcurrentHashMap.newKeySet();
    /** Ids, by tracking number. */
    final Map<String, String> shipments = new ConcurrentHashMap<>();

    final Set<String> deliveredPushes = ConcurrentHashMap.newKeySet();

    /** The users of the events that go through a digest or a wait, by each event's name. */
    final Map<String, String> events = new ConcurrentHashMap<>();

    /** The events of which the hub said that it had cancelled them. */
    final Set<String> cancelledEvents = ConcurrentHashMap.newKeySet();

    /** Those whose cancellation got no answer, and so may or may not have held. */
    final Set<String> doubtfulEvents = ConcurrentHashMap.newKeySet();
}
