package dev.barid.provider.smpp;

import dev.barid.catalog.Channel;
import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.support.ErrorCodes;
import dev.barid.provider.support.TrustedCertificates;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An SMS centre that speaks SMPP 3.4. */
public final class SmppProvider implements MessageProvider {

    private static final Pattern SENDER =
            Pattern.compile("\\+[1-9]\\d{6,14}|\\d{3,8}|(?=.*[A-Za-z])[A-Za-z0-9 &_.+-]{1,11}");

    enum Security {
        TLS,
        NONE
    }

    /** What the centre means by data coding 0. */
    enum Alphabet {
        GSM,
        LATIN1
    }

    enum LongTexts {
        SEGMENTS,
        PAYLOAD
    }

    record BindSettings(
            String host,
            int port,
            Security security,
            @Nullable String trusted,
            String systemId,
            Secret password,
            String systemType) {}

    record Settings(
            BindSettings login,
            Alphabet alphabet,
            LongTexts longTexts,
            SmppReceipts.IdForm receiptIds,
            ErrorCodes errorCodes) {}

    @Override
    public String kind() {
        return "smpp";
    }

    @Override
    public Channel channel(Field account) {
        return Channel.SMS;
    }

    @Override
    public Adapter.Factory read(Field file) {
        Security security = file.at("security").orElse(Security.TLS, Parsers.oneOf(Security.class));
        var login = new BindSettings(
                file.at("host").text(Parsers::host),
                file.at("port").orElse(security == Security.TLS ? 3550 : 2775, Parsers.integer(1, 65_535)),
                security,
                TrustedCertificates.read(file).orElse(null),
                file.at("system_id").text(upTo(15)),
                new Secret(file.at("password").text(upTo(8))),
                file.at("system_type").orElse("", upTo(12)));
        var settings = new Settings(
                login,
                file.at("alphabet").orElse(Alphabet.GSM, Parsers.oneOf(Alphabet.class)),
                file.at("long_texts").orElse(LongTexts.SEGMENTS, Parsers.oneOf(LongTexts.class)),
                file.at("receipt_ids").orElse(SmppReceipts.IdForm.SAME, Parsers.oneOf(SmppReceipts.IdForm.class)),
                SmppCodes.ERRORS.overriddenBy(file.at("error_codes")));
        return context -> new SmppAdapter(settings, context);
    }

    private static Function<String, String> upTo(int characters) {
        return Parsers.matching(
                Pattern.compile("[ -~]{1," + characters + "}"),
                "up to " + characters + " ASCII characters, as SMPP takes no more");
    }

    @Override
    public String checkSender(String from) {
        return Parsers.matching(SENDER, "a number such as +15005550006, a short code or a name of up to 11 characters")
                .apply(from);
    }

    @Override
    public Rate defaultRate() {
        return Rate.perSecond(10);
    }

    @Override
    public boolean countsUnits() {
        return true;
    }

    /** The window that SMPP 3.4 recommends. */
    @Override
    public int maxDefaultInFlight() {
        return 10;
    }
}
