package dev.barid.callback;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;

/** A recipient's reply. No other event holds an address or a message, so only this one is stored encrypted. */
public record ReceivedReply(
        Channel channel, String from, String to, String text, String provider, String providerMessageId) {
    static final String EVENT_TYPE = "reply.received";

    public CallbackPublisher.Event eventFor(String tenant) {
        return new CallbackPublisher.Event(tenant, TrafficClass.NORMAL, EVENT_TYPE, this);
    }

    @Override
    public String toString() {
        return "ReceivedReply[" + providerMessageId + "]";
    }
}
