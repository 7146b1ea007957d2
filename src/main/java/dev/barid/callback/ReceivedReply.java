package dev.barid.callback;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;

/** What a recipient wrote back. This is the only event that holds an address or a message, so it is stored encrypted. */
public record ReceivedReply(
        Channel channel, String from, String to, String text, String provider, String providerMessageId) {
    public CallbackPublisher.Event eventFor(String tenant) {
        return new CallbackPublisher.Event(tenant, TrafficClass.NORMAL, "reply.received", this);
    }

    @Override
    public String toString() {
        return "ReceivedReply[" + providerMessageId + "]";
    }
}
