package dev.barid.provider.gateway;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.support.oauth.AccessTokens;
import dev.barid.provider.support.oauth.ClientCredentials;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A gateway that its account's file describes. */
public final class HttpGatewayProvider implements MessageProvider {
    private static final List<Channel> CHANNELS =
            Placeholders.BY_CHANNEL.keySet().stream().sorted().toList();

    /** @param maxValidity caps the time left that the gateway is told */
    record Settings(
            Optional<String> providerName,
            RequestTemplate request,
            ReplyRules reply,
            @Nullable ReceiptRules receipts,
            @Nullable LookUpRules lookUpRules,
            @Nullable ChatRules chat,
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
        Field receiptsField = file.at("receipts");
        Field lookUp = file.at("look_up");
        ChatRules chat = channel(file) == Channel.CHAT ? ChatRules.read(file) : null;
        RequestTemplate request = requestOf(file, chat == null ? Set.of() : chat.placeholders());
        ReplyRules reply = ReplyRules.read(file.at("reply"), request.isIdempotent());
        URI baseUrl = file.at("base_url").required().orElse(URI.create(""), Parsers::baseUrl);
        ReceiptRules receipts = receiptsField.isPresent() ? ReceiptRules.read(receiptsField, request, reply) : null;
        var settings = new Settings(
                file.at("provider_name").optional(Parsers::nonBlank),
                request,
                reply,
                receipts,
                lookUp.isPresent() ? LookUpRules.read(lookUp, reply, receipts) : null,
                chat,
                file.at("longest_validity").orElse(Duration.ofDays(365), Parsers::duration));
        Optional<ClientCredentials> oauth = oauthOf(file);
        Adapter.Factory factory = context -> {
            HttpTransport http = context.openHttp(baseUrl);
            return new GatewayAdapter(
                    settings,
                    oauth.isPresent() ? new BearerTransport(http, new AccessTokens(oauth.get(), context)) : http,
                    context,
                    !context.omitsCallbacks());
        };
        return request.uses(Placeholders.RECEIPT_URL) ? new Adapter.WithCallbacks(baseUrl, factory) : factory;
    }

    private RequestTemplate requestOf(Field file, Set<String> ofDestinations) {
        // Without a valid channel, every channel's placeholders are allowed, so that one fault is not reported as many.
        List<Channel> channels = namedChannel(file).map(List::of).orElse(CHANNELS);
        var names = new TreeSet<>(ofDestinations);
        names.addAll(Placeholders.namesFor(
                channels, senderKey(file).isPresent(), file.at("receipts").isPresent()));
        Field request = file.at("request").required();
        RequestTemplate template =
                RequestTemplate.read(request, RequestTemplate.Method.POST, new TreeTemplateReader(names, true));
        var recipient = new TreeSet<>(ofDestinations);
        recipient.addAll(Placeholders.RECIPIENT);
        RequestTemplate.requireOneOf(recipient, request, "must use {{to}}, or for chat a value of its destinations");
        RequestTemplate.requireOneOf(
                Placeholders.MESSAGE, request, "must use its channel's {{body}}, {{text}}, {{html}} or {{template}}");
        return template;
    }

    private static Optional<ClientCredentials> oauthOf(Field file) {
        Field oauth = file.at("oauth");
        Optional<ClientCredentials> credentials = ClientCredentials.read(oauth);
        oauth.rejectIf(
                oauth.isPresent()
                        && (RequestHeaders.setsAuthorization(file.node().path("request"))
                                || RequestHeaders.setsAuthorization(file.node().at("/look_up/request"))),
                "sets the Authorization header, so no request may have that header or basic_auth");
        return credentials;
    }

    private static Optional<Channel> namedChannel(Field account) {
        return account.at("channel").required().optional(Parsers.among(CHANNELS));
    }
}
