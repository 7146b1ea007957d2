package dev.barid.provider.vonage;

import dev.barid.catalog.Channel;
import dev.barid.infra.Secret;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.support.ErrorCodes;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/** Vonage's Messages API v1, for SMS. */
public final class VonageProvider implements MessageProvider {
    private static final Pattern SENDER =
            Pattern.compile("\\+?[1-9]\\d{6,14}|\\d{3,8}|(?=.*[A-Za-z])[A-Za-z0-9 &._-]{1,11}");
    /** The least that HS256 allows. This also catches the shorter API secret, given here by mistake. */
    private static final int MIN_SIGNATURE_SECRET = 32;

    @Override
    public String kind() {
        return "vonage";
    }

    @Override
    public Channel channel(Field account) {
        return Channel.SMS;
    }

    @Override
    public int maxTextLength(Field account) {
        return 1_000;
    }

    @Override
    public Adapter.Factory read(Field file) {
        URI baseUrl = file.at("base_url").orElse(URI.create("https://api.nexmo.com"), Parsers::baseUrl);
        VonageCredentials login = VonageCredentials.read(file);
        var secret = new Secret(file.at("signature_secret").text(VonageProvider::signatureSecret));
        var codes = new VonageCodes(ErrorCodes.NONE.overriddenBy(file.at("error_codes")));
        Adapter.Factory factory = context -> new VonageAdapter(
                context.openHttp(baseUrl),
                login.open(context.clock()),
                codes,
                context.omitsCallbacks() ? null : context.webhookUrl(),
                Optional.of(new VonageWebhook(secret, codes)));
        return new Adapter.WithCallbacks(baseUrl, factory);
    }

    /** Keeps a leading plus, as opt-outs are kept by sender and another provider's account may have the same number. */
    @Override
    public String checkSender(String from) {
        return Parsers.matching(SENDER, "a number such as +447700900000, a short code or a name of up to 11 characters")
                .apply(from);
    }

    private static String signatureSecret(String text) {
        if (Parsers.secret(text).bytes().length < MIN_SIGNATURE_SECRET) {
            throw new BadValue("must be at least " + MIN_SIGNATURE_SECRET + " characters; it is not the API secret");
        }
        return text;
    }
}
