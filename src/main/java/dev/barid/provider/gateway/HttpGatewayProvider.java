package dev.barid.provider.gateway;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.spi.message.PushPlatform;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An SMS, e-mail or push gateway that its account's file describes. */
public final class HttpGatewayProvider implements MessageProvider {
    private static final List<Channel> CHANNELS = List.of(Channel.EMAIL, Channel.PUSH, Channel.SMS);

    /** @param maxValidity caps the time left that the gateway is told */
    record Settings(
            RequestTemplate request,
            ReplyRules reply,
            @Nullable ReceiptRules receipts,
            Duration maxValidity) {}

    @Override
    public String kind() {
        return "http";
    }

    @Override
    public Channel channel(Field account) {
        return namedChannel(account).orElse(Channel.SMS);
    }

    @Override
    public @Nullable PushPlatform platform(Field account) {
        return channel(account) == Channel.PUSH
                ? account.nonEmptyAt("platform").orNull(Parsers.oneOf(PushPlatform.class))
                : null;
    }

    @Override
    public Optional<String> senderKey(Field account) {
        return account.at("from").isPresent() || account.at("senders").isPresent()
                ? Optional.of("from")
                : Optional.empty();
    }

    @Override
    public int maxTextLength(Field account) {
        return channel(account) == Channel.SMS
                ? account.at("longest_text").orElse(Integer.MAX_VALUE, Parsers.integer(1, 100_000))
                : Integer.MAX_VALUE;
    }

    @Override
    public Adapter.Factory read(Field file) {
        Field receipts = file.at("receipts");
        // Without a valid channel, every channel's placeholders are allowed, so that one fault is not reported as many.
        List<Channel> channels = namedChannel(file).map(List::of).orElse(CHANNELS);
        var templates = new TreeTemplateReader(
                Placeholders.namesFor(channels, senderKey(file).isPresent(), receipts.isPresent()), true);
        RequestTemplate request = RequestTemplate.read(file.at("request").required(), templates);
        ReplyRules reply = ReplyRules.read(file.at("reply"), request.isIdempotent());
        URI baseUrl = file.at("base_url").required().orElse(URI.create(""), Parsers::baseUrl);
        var settings = new Settings(
                request,
                reply,
                receipts.isPresent() ? ReceiptRules.read(receipts, request, reply) : null,
                file.at("longest_validity").orElse(Duration.ofDays(365), Parsers::duration));
        Adapter.Factory factory =
                context -> new GatewayAdapter(settings, context.openHttp(baseUrl), context, !context.omitsCallbacks());
        return request.uses(Placeholders.RECEIPT_URL) ? new Adapter.WithCallbacks(baseUrl, factory) : factory;
    }

    private static Optional<Channel> namedChannel(Field account) {
        return account.at("channel").required().optional(Parsers.among(CHANNELS));
    }
}
