package dev.barid.jms;

import dev.barid.catalog.TrafficClass;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The names of one tenant's queues. A tenant's name may have dots, so each name ends in a fixed number of words: no
 * queue of {@code shop} can then pass for one of {@code shop.eu}.
 */
record TenantQueues(String tenant) {
    private static final String IN = "barid.in.";

    /** What tenants send, each kind to a queue of its own. */
    private static final List<String> KINDS = List.of("notifications");

    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    /** As Artemis clients name them, or else OpenWire's. That a destination calls itself temporary proves nothing. */
    private static final Pattern TEMPORARY = Pattern.compile(
            "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}" + "|ID:[A-Za-z0-9._-]{0,255}(-\\d{1,19}){3}(:\\d{1,19}){2}");

    static boolean isAnyIntake(String address) {
        return address.startsWith(IN) && KINDS.contains(address.substring(address.lastIndexOf('.') + 1));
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

    /** The hub's own: where a request waits for its turn once it has left the intake queue. */
    String waiting(String kind, TrafficClass trafficClass) {
        return "barid.waiting." + tenant + "." + kind + "." + trafficClass;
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
