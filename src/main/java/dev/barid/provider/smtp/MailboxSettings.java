package dev.barid.provider.smtp;

import dev.barid.infra.Secret;
import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.message.BounceMailbox;
import java.time.Duration;

/** An account's {@code bounces}: the IMAP mailbox that reports go to. */
record MailboxSettings(
        String address,
        String host,
        int port,
        SmtpProvider.Security security,
        String username,
        Secret password,
        String folder,
        Duration pollEvery,
        boolean deletes) {
    /** SMTP allows 64 characters before the at sign, and a plus and a token are added. */
    private static final int MAX_LOCAL_PART = 64 - 1 - BounceTokens.LENGTH;

    static MailboxSettings read(Field bounces) {
        SmtpProvider.Security security =
                bounces.at("security").orElse(SmtpProvider.Security.TLS, Parsers.oneOf(SmtpProvider.Security.class));
        String address = bounces.at("address").required().orElse("", MailboxSettings::checkAddress);
        var mailbox = new MailboxSettings(
                address,
                bounces.at("host").required().orElse("", SmtpProvider::host),
                bounces.at("port")
                        .orElse(security == SmtpProvider.Security.TLS ? 993 : 143, Parsers.integer(1, 65_535)),
                security,
                bounces.at("username").orElse(address, Parsers::nonBlank),
                bounces.at("password").required().orElse(new Secret(""), Parsers::secret),
                bounces.at("folder").orElse("INBOX", Parsers::nonBlank),
                bounces.at("poll_every").orElse(Duration.ofMinutes(1), Parsers.durationUpTo("1d")),
                bounces.at("delete").orElse(false, Parsers::bool));
        bounces.rejectUnknownKeys();
        return mailbox;
    }

    BounceMailbox toMailbox(Duration timeout, BounceTokens tokens) {
        return new BounceMailbox(
                host,
                port,
                security.properties("imap", timeout),
                username,
                password,
                folder,
                pollEvery,
                deletes,
                source -> BounceParser.eventsIn(source, tokens));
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
