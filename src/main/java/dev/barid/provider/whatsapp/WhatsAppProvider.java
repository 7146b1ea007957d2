package dev.barid.provider.whatsapp;

import dev.barid.catalog.Channel;
import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.support.ErrorCodes;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/** Meta's WhatsApp Cloud API. A sender is the id of a business phone number. */
public final class WhatsAppProvider implements MessageProvider {

    @Override
    public String kind() {
        return "whatsapp";
    }

    @Override
    public Channel channel(Field account) {
        return Channel.WHATSAPP;
    }

    @Override
    public Optional<String> senderKey(Field account) {
        return Optional.of("phone_number_id");
    }

    @Override
    public String checkSender(String id) {
        return Parsers.matching(
                        Pattern.compile("\\d{5,20}"), "the id that Meta shows beside the number, and not the number")
                .apply(id);
    }

    /** What Meta allows a number at first. */
    @Override
    public Rate defaultRate() {
        return Rate.perSecond(80);
    }

    @Override
    public Adapter.Factory read(Field file) {
        URI baseUrl = file.at("base_url").orElse(URI.create("https://graph.facebook.com/v24.0"), Parsers::baseUrl);
        var token = new Secret(file.at("access_token").text(Parsers::apiKey));
        ErrorCodes codes = WhatsAppCodes.ERRORS.overriddenBy(file.at("error_codes"));
        var webhook = new WhatsAppWebhook(
                new Secret(file.at("app_secret").text(Parsers::apiKey)),
                new Secret(file.at("verify_token").text(Parsers::nonBlank)),
                codes);
        return context -> new WhatsAppAdapter(context.openHttp(baseUrl), token, codes, Optional.of(webhook));
    }
}
