package dev.barid.provider.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.mail.MessagingException;
import jakarta.mail.internet.InternetHeaders;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePartDataSource;
import jakarta.mail.internet.MimeUtility;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A mail from the bounce mailbox, split into the parts of a report. Text inside the returned mail is never taken for
 * the server's own.
 *
 * @param explanation the text for people, up to where it starts to quote the returned mail
 * @param status the blocks of a delivery status (RFC 3464)
 * @param feedback the fields of a feedback report (RFC 5965)
 * @param returned the headers of the returned mail
 */
record IncomingMail(Fields headers, String explanation, List<Fields> status, Fields feedback, Fields returned) {
    private static final int MAX_LEVELS = 5;
    private static final int MAX_BLOCKS = 100;
    private static final Pattern TAG = Pattern.compile("<[^<>@]*+>");
    private static final Pattern FIRST_HEADER =
            Pattern.compile("(?im)^(Return-Path|Received|DKIM-Signature|Delivered-To):");
    private static final Pattern QUOTE = Pattern.compile(FIRST_HEADER.pattern()
            + "|-- ?(original|returned|unsent) (message|mail)|copy of (the|your) (original )?message"
            + "|(message|headers?|text) (is )?follow");
    /** A quoted subject is dropped, as a shop's own subject may well say "address not found". */
    private static final Pattern SUBJECT = Pattern.compile("(?im)^[ \\t>]*+Subject:.*");

    /** A block of fields, in the form of a mail's headers. */
    record Fields(InternetHeaders block) {
        static Fields of(String text) throws MessagingException {
            return new Fields(new InternetHeaders(new ByteArrayInputStream(text.getBytes(UTF_8))));
        }

        /** All values of that name, or an empty text. */
        String get(String name) {
            return MimeUtility.unfold(requireNonNullElse(block.getHeader(name, " "), ""))
                    .strip();
        }

        boolean has(String name) {
            return !get(name).isEmpty();
        }

        String text() {
            return String.join("\r\n", Collections.list(block.getAllHeaderLines()));
        }
    }

    static IncomingMail parse(byte[] source) throws MessagingException, IOException {
        var parts = new ArrayList<MimeBodyPart>();
        collect(new MimeBodyPart(new ByteArrayInputStream(source)), 0, parts);

        String text = textOf(parts, "text/plain", "multipart/*");
        if (text.isBlank()) {
            text = TAG.matcher(textOf(parts, "text/html")).replaceAll(" ");
        }
        Matcher quote = QUOTE.matcher(text);
        String explanation = quote.find() ? text.substring(0, quote.start()) : text;
        String returned = textOf(
                parts,
                "message/rfc822",
                "message/global",
                "message/global-headers",
                "message/rfc822-headers",
                "text/rfc822-headers",
                "text/rfc822-header");
        Matcher quoted = FIRST_HEADER.matcher(text);
        return new IncomingMail(
                new Fields(new InternetHeaders(new ByteArrayInputStream(source))),
                SUBJECT.matcher(explanation).replaceAll(""),
                blocksOf(textOf(parts, "message/delivery-status", "message/global-delivery-status")),
                Fields.of(textOf(parts, "message/feedback-report").strip()),
                Fields.of(returned.isBlank() && quoted.find() ? text.substring(quoted.start()) : returned.strip()));
    }

    /** A multipart whose boundary is wrong stays one part, and is read as text. */
    private static void collect(MimeBodyPart part, int level, List<MimeBodyPart> parts) throws MessagingException {
        List<MimeBodyPart> children = level < MAX_LEVELS ? childrenOf(part) : List.of();
        if (children.isEmpty()) {
            parts.add(part);
        }
        for (MimeBodyPart child : children) {
            collect(child, level + 1, parts);
        }
    }

    private static List<MimeBodyPart> childrenOf(MimeBodyPart part) {
        try {
            if (part.isMimeType("message/rfc822")) {
                // The hub sends no reports, so an attached report is a bounce that a gateway has wrapped.
                var attached = new MimeBodyPart(part.getInputStream());
                return attached.isMimeType("multipart/report") ? List.of(attached) : List.of();
            }
            if (!part.isMimeType("multipart/*")) {
                return List.of();
            }
            var multipart = new MimeMultipart(new MimePartDataSource(part));
            var children = new ArrayList<MimeBodyPart>();
            for (int i = 0; i < multipart.getCount(); i++) {
                children.add((MimeBodyPart) multipart.getBodyPart(i));
            }
            return children;
        } catch (MessagingException | IOException broken) {
            return List.of();
        }
    }

    /** The first part of one of these types. The words that count are ASCII, so its charset does not matter. */
    private static String textOf(List<MimeBodyPart> parts, String... types) throws MessagingException, IOException {
        for (MimeBodyPart part : parts) {
            for (String type : types) {
                if (part.isMimeType(type)) {
                    return new String(bytesOf(part), UTF_8);
                }
            }
        }
        return "";
    }

    /** A part that is cut off, or is not in the encoding that it names, is read as it stands. */
    private static byte[] bytesOf(MimeBodyPart part) throws MessagingException, IOException {
        try {
            return part.getInputStream().readAllBytes();
        } catch (IOException undecodable) {
            return part.getRawInputStream().readAllBytes();
        }
    }

    private static List<Fields> blocksOf(String status) throws MessagingException {
        var blocks = new ArrayList<Fields>();
        var text = new ByteArrayInputStream(status.getBytes(UTF_8));
        while (text.available() > 0 && blocks.size() < MAX_BLOCKS) {
            blocks.add(new Fields(new InternetHeaders(text)));
        }
        return blocks;
    }
}
