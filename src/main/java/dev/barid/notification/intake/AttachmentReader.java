package dev.barid.notification.intake;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.message.Attachment;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

final class AttachmentReader {
    private static final int MAX_FILES = 10;
    private static final String DEFAULT_TYPE = "application/octet-stream";
    private static final Function<String, String> FILENAME = Parsers.matching(
            Pattern.compile("(?!\\s*$)[^\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}/\\\\]{1,200}"),
            "a name of up to 200 characters, with no slash or control character");
    private static final Function<String, String> CONTENT_TYPE = Parsers.matching(
            Pattern.compile("(?i)(?!multipart/)[\\w.+-]{1,60}/[\\w.+-]{1,100}(; ?[\\w-]{1,30}=[\\w.+-]{1,60}){0,3}"),
            "a media type, such as application/pdf");

    private AttachmentReader() {}

    /** The size needs no check, because the size of a request is bounded. */
    static List<Attachment> read(Field files, SendingRules rules) {
        if (!files.isPresent()) {
            return List.of();
        }
        files.rejectIf(files.node().size() > MAX_FILES, "may hold up to " + MAX_FILES + " files");
        files.rejectIf(
                !files.node().isEmpty() && !rules.allChannels().contains(Channel.EMAIL),
                "needs a type that sends e-mail");
        return files.items().stream()
                .limit(MAX_FILES)
                .map(AttachmentReader::readOne)
                .toList();
    }

    private static Attachment readOne(Field file) {
        var attachment = new Attachment(
                file.required().at("filename").text(FILENAME),
                file.at("content_type").orElse(DEFAULT_TYPE, CONTENT_TYPE),
                file.at("content_base64").text(AttachmentReader::base64));
        file.rejectUnknownKeys();
        return attachment;
    }

    /** Accepts line breaks, which many encoders insert. */
    private static String base64(String text) {
        try {
            byte[] content = Base64.getDecoder().decode(Parsers.nonBlank(text).replaceAll("\\s+", ""));
            return Base64.getEncoder().encodeToString(content);
        } catch (IllegalArgumentException e) {
            throw new BadValue("is not Base64");
        }
    }
}
