package dev.barid.ingress.jms;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names of one tenant's queues. A tenant's name may have dots, so each name ends in a fixed number of words: no
 * queue of {@code shop} can then pass for one of {@code shop.eu}.
 */
record TenantQueues(String tenant) {
    private static final String IN = "barid.in.";

    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    /** How Artemis and OpenWire clients name temporary queues. A destination's own flag cannot be trusted. */
    private static final Pattern TEMPORARY = Pattern.compile(
            "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}" + "|ID:[A-Za-z0-9._-]{0,255}(-\\d{1,19}){3}(:\\d{1,19}){2}");

    /** Whether the address holds requests as they were sent, secrets included. */
    static boolean isAnyIntake(String address) {
        return address.startsWith(IN)
                && Stream.of(IntakeQueue.values()).anyMatch(queue -> address.endsWith("." + queue.suffix));
    }

    static boolean isTemporary(String address) {
        return TEMPORARY.matcher(address).matches();
    }

    String nameOf(IntakeQueue queue) {
        return IN + tenant + "." + queue.suffix;
    }

    /** Whether the tenant's producers may send to the address. Only the broker's diverts send to its other queues. */
    boolean isOpenToProducers(String address) {
        return address.equals(nameOf(IntakeQueue.NOTIFICATIONS)) || address.equals(nameOf(IntakeQueue.SHIPMENTS));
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
