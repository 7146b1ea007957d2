package dev.barid.provider.smtp;

import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.support.oauth.AccessTokens;
import dev.barid.provider.support.oauth.ClientCredentials;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A user of a relay or a mailbox, with either a password or an OAuth client. */
record MailCredentials(
        String username, Secret password, @Nullable ClientCredentials oauth) {

    /** @param inherited the client to use if this part of the file gives neither a password nor a client */
    static MailCredentials read(Field file, String username, @Nullable ClientCredentials inherited) {
        Field password = file.at("password");
        Optional<ClientCredentials> own = ClientCredentials.read(file.at("oauth"));
        ClientCredentials oauth = own.orElse(password.isPresent() ? null : inherited);
        password.rejectIf(password.isPresent() && own.isPresent(), "cannot be given together with oauth");
        password.rejectIf(!password.isPresent() && oauth == null, "is required, unless oauth is given");
        return new MailCredentials(username, password.orElse(new Secret(""), Parsers::secret), oauth);
    }

    /** Makes Jakarta Mail send the password that it is given as an access token. */
    void chooseMechanism(Properties properties, String protocol) {
        if (oauth != null) {
            properties.setProperty("mail." + protocol + ".auth.mechanisms", "XOAUTH2");
        }
    }

    /** Null for a login with a password. The caller must close them. */
    @Nullable
    AccessTokens openTokens(Adapter.Context context) {
        return oauth == null ? null : new AccessTokens(oauth, context);
    }
}
