package dev.barid.provider.sendgrid;

import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.message.Attachment;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.email.FromAddress;
import java.net.URI;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The body of a request to send one mail to one recipient. */
final class SendGridMail {
    /** A custom argument comes back as a key of each event. Other systems on the account have their own. */
    static final String ATTEMPT = "barid_attempt";

    private SendGridMail() {}

    static String json(OutboundMessage message, boolean tracksOpens) {
        ObjectNode mail = Json.MAPPER.createObjectNode();
        ObjectNode envelope = mail.putArray("personalizations").addObject();
        envelope.putArray("to").addObject().put("email", message.to());
        envelope.putObject("custom_args").put(ATTEMPT, message.attempt().toString());
        FromAddress sender = FromAddress.parse(message.from());
        ObjectNode from = mail.putObject("from").put("email", sender.address());
        if (sender.name() != null) {
            from.put("name", sender.name());
        }
        addContent(mail, message.content());
        message.attachments().forEach(file -> attach(mail, file));
        addUnsubscribing(mail, message);
        addTracking(mail, tracksOpens);
        return Json.text(mail);
    }

    /** Plain text must come first. */
    private static void addContent(ObjectNode mail, MessageContent content) {
        ArrayNode bodies = mail.put("subject", content.get(MessagePart.SUBJECT)).putArray("content");
        content.find(MessagePart.TEXT)
                .ifPresent(text -> bodies.addObject().put("type", "text/plain").put("value", text));
        content.find(MessagePart.HTML)
                .ifPresent(html -> bodies.addObject().put("type", "text/html").put("value", html));
    }

    /** SendGrid pastes the name and the type into MIME headers, and refuses a mail with a semicolon in either. */
    private static void attach(ObjectNode mail, Attachment file) {
        mail.withArrayProperty("attachments")
                .addObject()
                .put("filename", file.filename().replace(';', '_'))
                .put("type", file.contentType().replaceFirst(";.*", ""))
                .put("disposition", "attachment")
                .put("content", file.contentBase64());
    }

    private static void addUnsubscribing(ObjectNode mail, OutboundMessage message) {
        ObjectNode headers = mail.putObject("headers").put("Auto-Submitted", "auto-generated");
        URI link = message.unsubscribeUrl();
        if (link != null) {
            // RFC 8058.
            headers.put("List-Unsubscribe", "<" + link.toASCIIString() + ">")
                    .put("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
        } else {
            // SendGrid's own lists would drop a login code for someone who left a newsletter.
            ObjectNode settings = mail.putObject("mail_settings");
            settings.putObject("bypass_unsubscribe_management").put("enable", true);
            settings.putObject("bypass_spam_management").put("enable", true);
        }
    }

    /** Sets every option, as the SendGrid account's defaults may rewrite links or replace the unsubscribe header. */
    private static void addTracking(ObjectNode mail, boolean tracksOpens) {
        ObjectNode tracking = mail.putObject("tracking_settings");
        tracking.putObject("click_tracking").put("enable", false).put("enable_text", false);
        tracking.putObject("ganalytics").put("enable", false);
        tracking.putObject("subscription_tracking").put("enable", false);
        tracking.putObject("open_tracking").put("enable", tracksOpens);
    }
}
