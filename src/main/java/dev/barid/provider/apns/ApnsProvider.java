package dev.barid.provider.apns;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.support.PrivateKeys;
import dev.barid.provider.support.TextOrFile;
import java.net.URI;
import java.security.interfaces.ECPrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemContent;
import org.springframework.boot.ssl.pem.PemSslStore;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;

/** The Apple Push Notification service, with token authentication. */
public final class ApnsProvider implements MessageProvider {
    private static final Map<String, URI> ENVIRONMENTS = new TreeMap<>(Map.of(
            "production", URI.create("https://api.push.apple.com"),
            "sandbox", URI.create("https://api.sandbox.push.apple.com")));

    private static final Function<String, String> APPLE_ID =
            Parsers.matching(Pattern.compile("[A-Z0-9]{10}"), "ten capital letters and digits");
    private static final Pattern BUNDLE_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,254}");

    record Settings(URI baseUrl, SSLContext tls, ApnsSigningKey key, Duration timeout, Clock clock) {}

    @Override
    public String kind() {
        return "apns";
    }

    @Override
    public Channel channel(Field account) {
        return Channel.PUSH;
    }

    @Override
    public PushPlatform platform(Field account) {
        return PushPlatform.APNS;
    }

    @Override
    public Optional<String> senderKey(Field account) {
        return Optional.of("topic");
    }

    @Override
    public String checkSender(String topic) {
        return Parsers.matching(BUNDLE_ID, "an app's bundle id, such as com.example.shop")
                .apply(topic);
    }

    @Override
    public Adapter.Factory read(Field file) {
        URI baseUrl = baseUrl(file);
        String teamId = file.at("team_id").text(APPLE_ID);
        String keyId = file.at("key_id").text(APPLE_ID);
        Optional<ECPrivateKey> key = TextOrFile.required(file, "private_key", PrivateKeys::p256);
        Optional<SSLContext> tls = TextOrFile.optional(file, "trusted_certificates", ApnsProvider::trusting);
        return context -> new ApnsAdapter(new Settings(
                baseUrl,
                tls.orElseGet(SSLContexts::createDefault),
                new ApnsSigningKey(teamId, keyId, key.orElseThrow()),
                context.timeout(),
                context.clock()));
    }

    private static URI baseUrl(Field file) {
        Field environment = file.at("environment");
        Field baseUrl = file.at("base_url");
        baseUrl.rejectIf(environment.isPresent() && baseUrl.isPresent(), "cannot be given together with environment");
        String name = environment.orElse("production", Parsers.oneOf(ENVIRONMENTS.keySet()));
        return baseUrl.orElse(requireNonNull(ENVIRONMENTS.get(name)), Parsers::baseUrl);
    }

    private static SSLContext trusting(String pem) {
        try {
            var trusted = PemSslStore.of(PemContent.of(pem.replace("\\n", "\n")).getCertificates(), null);
            return SslBundle.of(new PemSslStoreBundle(null, trusted)).createSslContext();
        } catch (IllegalStateException | IllegalArgumentException e) {
            throw new BadValue("must be the text of one or more PEM certificates");
        }
    }
}
