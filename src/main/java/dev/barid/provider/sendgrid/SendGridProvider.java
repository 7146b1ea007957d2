package dev.barid.provider.sendgrid;

import dev.barid.catalog.Channel;
import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.support.email.FromAddress;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** SendGrid's Web API v3 and its signed Event Webhook. */
public final class SendGridProvider implements MessageProvider {
    @Override
    public String kind() {
        return "sendgrid";
    }

    @Override
    public Channel channel(Field account) {
        return Channel.EMAIL;
    }

    @Override
    public Adapter.Factory read(Field file) {
        URI baseUrl = file.at("base_url").orElse(URI.create("https://api.sendgrid.com"), Parsers::baseUrl);
        var apiKey = new Secret(file.at("api_key").text(Parsers::apiKey));
        boolean tracksOpens = file.at("track_opens").orElse(false, Parsers::bool);
        int batchSize = file.at("batch_size").orElse(100, Parsers.integer(1, 1_000));
        Optional<WebhookFormat> webhook = file.at("verification_key")
                .required()
                .optional(SendGridWebhook::verificationKey)
                .map(SendGridWebhook::new);
        return context -> new SendGridAdapter(
                context.openHttp(baseUrl),
                apiKey,
                tracksOpens,
                batchSize,
                webhook,
                context.clock(),
                new ConcurrentHashMap<>());
    }

    @Override
    public String checkSender(String from) {
        return FromAddress.check(from);
    }
}
