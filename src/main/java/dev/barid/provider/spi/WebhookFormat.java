package dev.barid.provider.spi;

import java.util.List;

/** How a provider signs and words its calls to the hub. */
public interface WebhookFormat {
    Signature verify(WebhookRequest request);

    /** Called only for a valid signature. Whatever is not understood comes back as {@link ProviderEvent.Other}. */
    List<ProviderEvent> read(WebhookRequest request);

    /** Whether other systems' events come here too, so that one which matches nothing is no cause for an alert. */
    default boolean isShared() {
        return false;
    }

    default Acknowledgement acknowledgement() {
        return new Acknowledgement("text/plain", "OK");
    }

    enum Signature {
        VALID,
        INVALID,
        /** Left out by a provider that sends the call again, signed, if it is answered 503. */
        MISSING_FOR_NOW
    }

    record Acknowledgement(String contentType, String body) {}
}
