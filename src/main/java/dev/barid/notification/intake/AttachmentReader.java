package dev.barid.notification.intake;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.message.Attachment;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the attachments of a request. */
final class AttachmentReader {
    private static final int MAX_FILES = 10;
    private static final String DEFAULT_TYPE = "application/octet-stream";
    private static final Pattern FILENAME = Pattern.compile("(?!\\s*$)[^\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}/\\\\]{1,200}");
    private static final Pattern CONTENT_TYPE =
            Pattern.compile("(?i)(?!multipart/)[\\w.+-]{1,60}/[\\w.+-]{1,100}(; ?[\\w-]{1,30}=[\\w.+-]{1,60}){0,3}");

    private AttachmentReader() {}

    /** The size needs no check, because the size of a request is bounded. */
    static List<Attachment> read(Field files, SendingRules rules) {
        if (files.node().size() > MAX_FILES) {
            files.reject("may hold up to " + MAX_FILES + " files");
        } else if (!files.node().isEmpty() && !rules.allChannels().contains(Channel.EMAIL)) {
            files.reject("needs a type that sends e-mail");
        }
        return files.items().stream()
                .limit(MAX_FILES)
                .map(AttachmentReader::readOne)
                .toList();
    }

    private static Attachment readOne(Field file) {
        Field name = file.required().at("filename").required();
        var attachment = new Attachment(
                name.orElse(
                        "",
                        Parsers.matching(
                                FILENAME, "a name of up to 200 characters, with no slash or control character")),
                file.at("content_type")
                        .orElse(DEFAULT_TYPE, Parsers.matching(CONTENT_TYPE, "a media type, such as application/pdf")),
                file.at("content_base64").required().orElse("", AttachmentReader::base64));
        file.rejectUnknownKeys();
        return attachment;
    }

    /** Accepts line breaks, which many encoders insert. */
    private static String base64(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(
                            Base64.getDecoder().decode(Parsers.nonBlank(text).replaceAll("\\s+", "")));
        } catch (IllegalArgumentException e) {
            throw new BadValue("is not Base64");
        }
    }
}
