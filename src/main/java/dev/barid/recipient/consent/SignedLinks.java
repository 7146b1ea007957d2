package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Channel;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.FieldEncryptor;
import java.net.URI;
import java.util.Optional;

/** Writes and reads the signed links that recipients are given. */
public record SignedLinks(URI publicUrl, FieldEncryptor encryptor) {
    public static final String PATH = "/u/";

    /** Safe in a URL, and never part of a name or a hash. */
    private static final String SEPARATOR = "~";

    private static final int PARTS = 5;

    public URI urlOf(UnsubscribeLink link) {
        String user = requireNonNullElse(link.userHash(), "");
        String channel = link.channel().toString();
        return sign(PATH, String.join(SEPARATOR, link.tenant(), link.type(), channel, link.addressHash(), user));
    }

    /** A dummy link as long as the longest real link, for checking that a message renders. */
    public String placeholder(String tenant, String type, Channel channel) {
        String filler = "x".repeat(FieldEncryptor.FINGERPRINT_LENGTH);
        return publicUrl + PATH + String.join(SEPARATOR, tenant, type, channel.toString(), filler, filler, filler);
    }

    public Optional<UnsubscribeLink> read(String token) {
        return verify(PATH, token)
                .map(fields -> fields.split(SEPARATOR, PARTS))
                .map(parts -> new UnsubscribeLink(
                        parts[0],
                        parts[1],
                        EnumNames.parse(Channel.class, parts[2]),
                        parts[3],
                        parts[4].isEmpty() ? null : parts[4]));
    }

    /** The signature covers the path, so a token is valid under no other path. */
    public URI sign(String path, String text) {
        return URI.create(publicUrl + path + text + SEPARATOR + signatureOf(path, text));
    }

    public Optional<String> verify(String path, String token) {
        int end = token.lastIndexOf(SEPARATOR);
        return Optional.of(token.substring(0, Math.max(0, end)))
                .filter(text -> new Secret(signatureOf(path, text)).matches(token.substring(end + 1)));
    }

    private String signatureOf(String path, String text) {
        return encryptor.fingerprint("link " + path + text);
    }
}
