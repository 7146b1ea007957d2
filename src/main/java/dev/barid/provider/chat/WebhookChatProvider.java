package dev.barid.provider.chat;

import dev.barid.catalog.Channel;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.Destinations;
import dev.barid.provider.support.ErrorCodes;
import dev.barid.provider.support.TransportsByOrigin;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A chat service that gives each of its channels a secret URL. It has no receipts. */
abstract class WebhookChatProvider implements MessageProvider {
    static final String NEW_URL = "Make a new webhook, put its URL under destinations in {file}, and reload.";

    /** The text must stay text, and mention nobody. */
    abstract ObjectNode bodyOf(String text);

    abstract CallOutcome outcomeOf(HttpReply reply);

    abstract String name();

    abstract ErrorCodes codes();

    @Override
    public Channel channel(Field account) {
        return Channel.CHAT;
    }

    @Override
    public Optional<String> senderKey(Field account) {
        return Optional.empty();
    }

    @Override
    public Adapter.Factory read(Field file) {
        Map<String, URI> urls = Destinations.read(
                file,
                entry -> entry.optional(text -> TransportsByOrigin.parse(text)
                        .orElseThrow(() -> new BadValue("must be a webhook's whole URL"))));
        return context -> new Sender(urls, new TransportsByOrigin(context));
    }

    /** One destination that is gone or closed must not pause the account, and so the others. */
    static CallOutcome failureOf(HttpReply reply, @Nullable String code, boolean ownBody) {
        return Set.of(401, 403, 404, 410).contains(reply.status())
                ? Refusal.UNREACHABLE.outcome(Objects.requireNonNullElse(code, "http_" + reply.status()))
                : reply.outcomeOfSend(
                        code,
                        Optional.<ErrorClass>of(Failure.SENDER_THROTTLED).filter(any -> reply.status() == 429),
                        ownBody);
    }

    private final class Sender implements MessageSender {

        private final Map<String, URI> urls;
        private final TransportsByOrigin origins;

        Sender(Map<String, URI> urls, TransportsByOrigin origins) {
            this.urls = urls;
            this.origins = origins;
        }

        @Override
        public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
            OutboundMessage message = batch.get(0);
            URI url = urls.get(message.to());
            if (url == null) {
                return CompletableFuture.completedFuture(List.of(Destinations.UNKNOWN));
            }
            String body = Json.text(bodyOf(message.content().get(MessagePart.TEXT)));
            var call = new HttpCall(
                    "POST",
                    TransportsByOrigin.targetOf(url),
                    Map.of("Content-Type", "application/json; charset=utf-8"),
                    body);
            return origins.send(url, call, message, gate, WebhookChatProvider.this::outcomeOf);
        }

        @Override
        public Optional<String> providerName() {
            return Optional.of(name());
        }

        @Override
        public Optional<Explanation> explain(String code) {
            return codes().explain(code);
        }

        @Override
        public void close() {
            origins.close();
        }
    }
}
