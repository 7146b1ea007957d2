package dev.barid.provider.smtp;

import dev.barid.infra.Secret;
import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.smtp.SmtpProvider.Security;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.message.BounceMailbox;
import dev.barid.provider.support.oauth.AccessTokens;
import dev.barid.provider.support.oauth.ClientCredentials;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An account's {@code bounces}: the IMAP mailbox that reports go to. */
record MailboxSettings(
        String address,
        MailCredentials login,
        BiFunction<Adapter.Context, @Nullable AccessTokens, BounceMailbox> mailboxFor) {
    /** SMTP allows 64 characters before the at sign, and a plus and a token are added. */
    private static final int MAX_LOCAL_PART = 64 - 1 - BounceTokens.LENGTH;

    private record TokenPassword(AccessTokens tokens) implements BounceMailbox.Password {
        @Override
        public Secret current() {
            return new Secret(tokens.current().join().value());
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // If there is no new token, the next poll says so.
        public void refused() {
            tokens.current().thenCompose(tokens::refused);
        }
    }

    static MailboxSettings read(Field bounces, @Nullable String trusted, @Nullable ClientCredentials relaysClient) {
        Security security = bounces.at("security").orElse(Security.TLS, Parsers.oneOf(Security.class));
        String address = bounces.at("address").text(MailboxSettings::checkAddress);
        String host = bounces.at("host").text(Parsers::host);
        int port = bounces.at("port").orElse(security == Security.TLS ? 993 : 143, Parsers.integer(1, 65_535));
        MailCredentials login =
                MailCredentials.read(bounces, bounces.at("username").orElse(address, Parsers::nonBlank), relaysClient);
        String folder = bounces.at("folder").orElse("INBOX", Parsers::nonBlank);
        Duration pollEvery = bounces.at("poll_every").orElse(Duration.ofMinutes(1), Parsers.durationUpTo("1d"));
        boolean deletes = bounces.at("delete").orElse(false, Parsers::bool);
        bounces.rejectUnknownKeys();
        return new MailboxSettings(address, login, (context, tokens) -> {
            Properties properties = security.properties("imap", trusted, context);
            login.chooseMechanism(properties, "imap");
            Function<byte[], List<ProviderEvent>> parser =
                    mail -> BounceParser.eventsIn(mail, new BounceTokens(context::sign));
            return new BounceMailbox(
                    host,
                    port,
                    properties,
                    login.username(),
                    tokens == null ? login::password : new TokenPassword(tokens),
                    folder,
                    pollEvery,
                    deletes,
                    parser);
        });
    }

    String addressWith(String token) {
        return address.replace("@", "+" + token + "@");
    }

    private static String checkAddress(String typed) {
        String address = EmailAddresses.normalise(typed);
        if (address.indexOf('@') > MAX_LOCAL_PART || address.contains("+")) {
            throw new BadValue(
                    "must have at most " + MAX_LOCAL_PART + " characters and no + before the @, as a token is added");
        }
        return address;
    }
}
