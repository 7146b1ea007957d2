package dev.barid.provider.vonage;

import dev.barid.catalog.Channel;
import dev.barid.infra.Secret;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageProvider;
import java.net.URI;
import java.util.regex.Pattern;

/** Vonage's Messages API v1, for SMS. */
public final class VonageProvider implements MessageProvider {
    private static final Pattern SENDER =
            Pattern.compile("\\+?[1-9]\\d{6,14}|\\d{3,8}|(?=.*[A-Za-z])[A-Za-z0-9 &._-]{1,11}");
    /** The least that HS256 allows. This also catches the shorter API secret, given here by mistake. */
    private static final int MIN_SIGNATURE_SECRET = 32;

    record Settings(URI baseUrl, VonageCredentials login, Secret signatureSecret, VonageCodes codes) {}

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
        var settings = new Settings(
                file.at("base_url").orElse(URI.create("https://api.nexmo.com"), Parsers::baseUrl),
                VonageCredentials.read(file),
                file.at("signature_secret").required().orElse(new Secret(""), VonageProvider::signatureSecret),
                VonageCodes.overriddenBy(file.at("error_codes")));
        return new Adapter.WithCallbacks(settings.baseUrl(), context -> new VonageAdapter(settings, context));
    }

    /** Keeps a leading plus, as opt-outs are kept by sender and another provider's account may have the same number. */
    @Override
    public String checkSender(String from) {
        return Parsers.matching(SENDER, "a number such as +447700900000, a short code or a name of up to 11 characters")
                .apply(from);
    }

    private static Secret signatureSecret(String text) {
        Secret secret = Parsers.secret(text);
        if (secret.bytes().length < MIN_SIGNATURE_SECRET) {
            throw new BadValue("must be at least " + MIN_SIGNATURE_SECRET + " characters; it is not the API secret");
        }
        return secret;
    }
}
