package dev.barid.ingress.jms;

import dev.barid.catalog.TrafficClass;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The names of one tenant's queues. A tenant's name may have dots, so each name ends in a fixed number of words: no
 * queue of {@code shop} can then pass for one of {@code shop.eu}.
 */
record TenantQueues(String tenant) {
    static final String NOTIFICATIONS = "notifications";
    static final String SHIPMENTS = "shipments";

    /** The broker diverts these classes to queues of their own. Transactional requests stay on the intake queue. */
    static final List<TrafficClass> DIVERTED_CLASSES = List.of(TrafficClass.NORMAL, TrafficClass.BULK);

    private static final String IN = "barid.in.";

    /** Each kind of request has a queue of its own. */
    private static final List<String> KINDS = List.of(NOTIFICATIONS, SHIPMENTS);

    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    /** How Artemis and OpenWire clients name temporary queues. A destination's own flag cannot be trusted. */
    private static final Pattern TEMPORARY = Pattern.compile(
            "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}" + "|ID:[A-Za-z0-9._-]{0,255}(-\\d{1,19}){3}(:\\d{1,19}){2}");

    /** Whether the address holds requests as they were sent, secrets included. */
    static boolean isAnyIntake(String address) {
        return address.startsWith(IN)
                && (KINDS.contains(address.substring(address.lastIndexOf('.') + 1))
                        || DIVERTED_CLASSES.stream()
                                .anyMatch(trafficClass -> address.endsWith(divertedSuffix(trafficClass))));
    }

    private static String divertedSuffix(TrafficClass trafficClass) {
        return "." + NOTIFICATIONS + "." + trafficClass;
    }

    static boolean isTemporary(String address) {
        return TEMPORARY.matcher(address).matches();
    }

    List<String> intakes() {
        return KINDS.stream().map(this::intake).toList();
    }

    String intake(String kind) {
        return IN + tenant + "." + kind;
    }

    /** Only the broker's divert sends to this queue. */
    String diverted(TrafficClass trafficClass) {
        return IN + tenant + divertedSuffix(trafficClass);
    }

    String rejected() {
        return IN + tenant + ".rejected";
    }

    String replyPrefix() {
        return "barid.reply." + tenant + ".";
    }

    boolean isReply(String address) {
        return address.startsWith(replyPrefix())
                && WORD.matcher(address.substring(replyPrefix().length())).matches();
    }
}
