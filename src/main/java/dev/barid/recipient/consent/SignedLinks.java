package dev.barid.recipient.consent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Channel;
import dev.barid.infra.EnumNames;
import dev.barid.infra.crypto.FieldEncryptor;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Optional;

/** Writes and reads the signed links that recipients are given. */
public record SignedLinks(URI publicUrl, FieldEncryptor vault) {
    public static final String PATH = "/u/";

    /** In no name and no hash, and safe in a URL. */
    private static final String SEPARATOR = "~";

    private static final int PARTS = 5;

    public URI urlOf(UnsubscribeLink link) {
        return sign(
                PATH,
                String.join(
                        SEPARATOR,
                        link.tenant(),
                        link.type(),
                        link.channel().toString(),
                        link.addressHash(),
                        requireNonNullElse(link.userHash(), "")));
    }

    /** As long as a real one can be, and good for nobody: for trial renderings. */
    public String placeholder(String tenant, String type, Channel channel) {
        String nobody = "x".repeat(vault.fingerprint("").length());
        return publicUrl + PATH + String.join(SEPARATOR, tenant, type, channel.toString(), nobody, nobody, nobody);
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

    /** A signature holds only under its own path. */
    public URI sign(String path, String text) {
        return URI.create(publicUrl + path + text + SEPARATOR + signatureOf(path, text));
    }

    public Optional<String> verify(String path, String token) {
        int end = token.lastIndexOf(SEPARATOR);
        return Optional.of(token.substring(0, Math.max(0, end)))
                .filter(text -> MessageDigest.isEqual(
                        signatureOf(path, text).getBytes(UTF_8),
                        token.substring(end + 1).getBytes(UTF_8)));
    }

    private String signatureOf(String path, String text) {
        return vault.fingerprint("link " + path + text);
    }
}
