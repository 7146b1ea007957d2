package dev.barid.recipient.consent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Channel;
import dev.barid.platform.Names;
import dev.barid.platform.Vault;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Optional;

/** Writes and reads signed unsubscribe links. */
public record Links(URI publicUrl, Vault vault) {
    public static final String PATH = "/u/";

    /** In no name and no hash, and safe in a URL. */
    private static final String SEPARATOR = "~";

    private static final int PARTS = 5;

    public URI urlOf(Link link) {
        String fields = String.join(
                SEPARATOR,
                link.tenant(),
                link.type(),
                link.channel().toString(),
                link.addressHash(),
                requireNonNullElse(link.userHash(), ""));
        return URI.create(publicUrl + PATH + fields + SEPARATOR + signatureOf(fields));
    }

    /** As long as a real one can be, and good for nobody: for trial renderings. */
    public String specimen(String tenant, String type, Channel channel) {
        String nobody = "x".repeat(vault.fingerprint("").length());
        return publicUrl + PATH + String.join(SEPARATOR, tenant, type, channel.toString(), nobody, nobody, nobody);
    }

    public Optional<Link> read(String token) {
        int end = token.lastIndexOf(SEPARATOR);
        String fields = token.substring(0, Math.max(0, end));
        if (!MessageDigest.isEqual(
                signatureOf(fields).getBytes(UTF_8), token.substring(end + 1).getBytes(UTF_8))) {
            return Optional.empty();
        }
        String[] parts = fields.split(SEPARATOR, PARTS);
        return Optional.of(new Link(
                parts[0],
                parts[1],
                Names.parse(Channel.class, parts[2]),
                parts[3],
                parts[4].isEmpty() ? null : parts[4]));
    }

    private String signatureOf(String fields) {
        return vault.fingerprint("link " + fields);
    }
}
