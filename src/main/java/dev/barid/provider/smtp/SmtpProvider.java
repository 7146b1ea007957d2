package dev.barid.provider.smtp;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.support.TrustedCertificates;
import dev.barid.provider.support.email.EmailProvider;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Submission to an SMTP relay. */
public final class SmtpProvider implements EmailProvider {

    enum Security {
        STARTTLS,
        TLS,
        NONE;

        /** Jakarta Mail's settings. By default it waits for ever, and sends in the clear without STARTTLS. */
        Properties properties(String protocol, @Nullable String trustedPem, Adapter.Context context) {
            var properties = new Properties();
            String prefix = "mail." + protocol + ".";
            for (String limit : List.of("connectiontimeout", "timeout", "writetimeout")) {
                properties.setProperty(
                        prefix + limit, Long.toString(context.timeout().toMillis()));
            }
            properties.setProperty(prefix + "starttls.required", Boolean.toString(this == STARTTLS));
            properties.setProperty(prefix + "ssl.enable", Boolean.toString(this == TLS));
            properties.setProperty(prefix + "ssl.checkserveridentity", "true");
            if (trustedPem != null) {
                properties.put(prefix + "ssl.socketFactory", TrustedCertificates.socketsTrusting(trustedPem));
                // Otherwise a certificate that fails this check would get a second one, by the JVM's trust store.
                properties.setProperty(prefix + "socketFactory.fallback", "false");
            }
            context.proxy().ifPresent(proxy -> {
                properties.setProperty(prefix + "proxy.host", proxy.host());
                properties.setProperty(prefix + "proxy.port", Integer.toString(proxy.port()));
                if (proxy.user() != null) {
                    properties.setProperty(prefix + "proxy.user", proxy.user());
                    properties.setProperty(
                            prefix + "proxy.password", proxy.password().value());
                }
            });
            return properties;
        }
    }

    record Settings(
            String host,
            int port,
            Security security,
            @Nullable MailCredentials login,
            @Nullable Dkim dkim,
            @Nullable String ehloName,
            @Nullable String trusted) {}

    @Override
    public String kind() {
        return "smtp";
    }

    @Override
    public Adapter.Factory read(Field file) {
        Security security = file.at("security").orElse(Security.STARTTLS, Parsers.oneOf(Security.class));
        boolean logsIn = file.at("username").isPresent()
                || file.at("password").isPresent()
                || file.at("oauth").isPresent();
        MailCredentials login =
                logsIn ? MailCredentials.read(file, file.at("username").text(Parsers::nonBlank), null) : null;
        int usualPort = switch (security) {
            case STARTTLS -> 587;
            case TLS -> 465;
            case NONE -> 25;
        };
        Field bounces = file.at("bounces");
        String trusted = TrustedCertificates.read(file).orElse(null);
        MailboxSettings mailbox = bounces.isPresent()
                ? MailboxSettings.read(bounces, trusted, login == null ? null : login.oauth())
                : null;
        var settings = new Settings(
                file.at("host").text(Parsers::host),
                file.at("port").orElse(usualPort, Parsers.integer(1, 65_535)),
                security,
                login,
                Dkim.read(file.at("dkim")).orElse(null),
                file.at("ehlo_name").orNull(Parsers::host),
                trusted);
        return context -> new SmtpAdapter(settings, mailbox, context);
    }

    /** A relay may take a while over the final dot, and giving up on it makes the outcome unknown. */
    @Override
    public Duration defaultTimeout() {
        return Duration.ofSeconds(30);
    }

    /** Each call in flight is a connection, and relays allow few. */
    @Override
    public int maxDefaultInFlight() {
        return 20;
    }
}
