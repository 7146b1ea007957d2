package dev.barid.channel.sms;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import dev.barid.callback.CallbackPublisher;
import dev.barid.callback.ReceivedReply;
import dev.barid.provider.spi.ProviderEvent.InboundText;
import dev.barid.webhook.UnmatchedEventStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Forwards a recipient's reply, as a callback, to the one tenant that it was meant for. */
@Component
class ReplyForwarder {
    private final UnmatchedEventStore eventStore;
    private final CallbackPublisher callbacks;
    private final SentTextStore sentTexts;
    private final Clock clock;

    ReplyForwarder(UnmatchedEventStore eventStore, CallbackPublisher callbacks, SentTextStore sentTexts, Clock clock) {
        this.eventStore = eventStore;
        this.callbacks = callbacks;
        this.sentTexts = sentTexts;
        this.clock = clock;
    }

    /** @param texts each with the tenants that send from the texted number */
    void forward(Account account, Map<InboundText, List<String>> texts) {
        if (texts.isEmpty()) {
            return;
        }
        var events = new ArrayList<CallbackPublisher.Event>();
        // Each text is stored, so that a duplicate from the provider makes no second callback.
        for (var event : eventStore.save(account, List.copyOf(texts.keySet()), false, clock.instant())) {
            var text = (InboundText) event;
            String to = text.senders().get(0);
            var reply = new ReceivedReply(
                    account.channel(), text.phone(), to, text.text(), account.name(), text.identity());
            List<String> tenants = requireNonNull(texts.get(text));
            // Tenants that share a number must not see each other's replies, so a reply goes to the last to send.
            Optional<String> tenant = tenants.size() == 1
                    ? Optional.of(tenants.get(0))
                    : sentTexts.lastTenantAmong(tenants, account, text);
            tenant.filter(callbacks::isEnabledFor).map(reply::eventFor).ifPresent(events::add);
        }
        callbacks.publish(events);
    }
}
