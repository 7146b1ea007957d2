package dev.barid.provider.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.provider.spi.message.Attachment;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.email.FromAddress;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePart;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.smtp.SMTPMessage;
import org.jspecify.annotations.Nullable;

/** One message in MIME, for one recipient. */
final class OutgoingMail extends SMTPMessage {
    private static final String CHARSET = "UTF-8";
    private static final Pattern SUBJECT_PIECE = Pattern.compile(".{1,9}", Pattern.DOTALL);

    private final InternetAddress recipient;
    private final String messageId;
    private @Nullable String bounceToken;

    OutgoingMail(Session session, OutboundMessage message, Instant now) throws MessagingException, IOException {
        super(session);
        FromAddress from = FromAddress.parse(message.from());
        var sender = new InternetAddress(from.address(), from.name(), CHARSET);
        this.recipient = new InternetAddress(message.to(), true);
        // The id stays the same through every retry, which lets some mailboxes hide a repeat.
        this.messageId = "<" + message.attempt().work()
                + sender.getAddress().substring(sender.getAddress().lastIndexOf('@')) + ">";
        setFrom(sender);
        setRecipient(RecipientType.TO, recipient);
        setSubject(message.content().get(MessagePart.SUBJECT));
        setSentDate(Date.from(now));
        setHeader("Auto-Submitted", "auto-generated");
        if (message.unsubscribeUrl() != null) {
            // RFC 8058.
            setHeader("List-Unsubscribe", "<" + message.unsubscribeUrl().toASCIIString() + ">");
            setHeader("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
        }
        if (message.attachments().isEmpty()) {
            write(message.content(), this);
        } else {
            var body = new MimeBodyPart();
            write(message.content(), body);
            var mixed = new MimeMultipart(body);
            for (Attachment attachment : message.attachments()) {
                mixed.addBodyPart(MimeAttachment.of(attachment));
            }
            setContent(mixed);
        }
        saveChanges();
    }

    InternetAddress recipient() {
        return recipient;
    }

    /** The token also goes into a header, which a complaint quotes even where it blanks out every address. */
    void bounceTo(MailboxSettings mailbox, String token) {
        setEnvelopeFrom(mailbox.addressWith(token));
        headers.setHeader(BounceTokens.HEADER, token);
        bounceToken = token;
    }

    /** Uses RFC 3461, so that the token survives a relay that rewrites the sender, and bounces return no body. */
    void askForReports() {
        if (bounceToken != null) {
            setMailExtension("RET=HDRS ENVID=" + bounceToken);
        }
    }

    /** The library leaves plain ASCII alone, so a value that looks like an encoded word would be decoded by readers. */
    @Override
    public void setSubject(String subject) throws MessagingException {
        if (!subject.contains("=?")) {
            setSubject(subject, CHARSET);
            return;
        }
        String encodedWords = SUBJECT_PIECE
                .matcher(subject)
                .results()
                .map(piece -> "=?UTF-8?B?"
                        + Base64.getEncoder().encodeToString(piece.group().getBytes(UTF_8)) + "?=")
                .collect(joining("\r\n "));
        setHeader("Subject", encodedWords);
    }

    private static void write(MessageContent content, MimePart target) throws MessagingException {
        Optional<String> text = content.find(MessagePart.TEXT);
        Optional<String> html = content.find(MessagePart.HTML);
        if (text.isPresent() && html.isPresent()) {
            target.setContent(
                    new MimeMultipart("alternative", bodyPart(text.get(), "plain"), bodyPart(html.get(), "html")));
        } else {
            target.setText(text.or(() -> html).orElseThrow(), CHARSET, text.isPresent() ? "plain" : "html");
        }
    }

    private static MimeBodyPart bodyPart(String text, String subtype) throws MessagingException {
        var part = new MimeBodyPart();
        part.setText(text, CHARSET, subtype);
        return part;
    }

    @Override
    protected void updateMessageID() throws MessagingException {
        setHeader("Message-ID", messageId);
    }
}
