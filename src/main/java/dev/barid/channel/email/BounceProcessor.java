package dev.barid.channel.email;

import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.message.BounceMailbox;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.component.mail.MailConstants;
import org.apache.camel.component.mail.MailMessage;
import org.eclipse.angus.mail.imap.IMAPMessage;

/** The steps of one account's bounce route. A step that throws leaves the mail unread for the next poll. */
public final class BounceProcessor {
    /** A report's status comes before the mail that it returns, which may be of any size. */
    private static final int MAX_BYTES_READ = 256 << 10;

    private final BounceMailbox mailbox;
    private final Consumer<List<ProviderEvent>> store;

    public record Found(List<ProviderEvent> events) {}

    BounceProcessor(BounceMailbox mailbox, Consumer<List<ProviderEvent>> store) {
        this.mailbox = mailbox;
        this.store = store;
    }

    /** Fetches the mail before parsing it, so that a broken connection is not mistaken for a broken mail. */
    public Found read(Exchange exchange) throws MessagingException, IOException {
        var mail = (IMAPMessage) ((MailMessage) exchange.getIn()).getOriginalMessage();
        try (InputStream source = mail.getMimeStream()) {
            return new Found(mailbox.parser().apply(source.readNBytes(MAX_BYTES_READ)));
        }
    }

    /** A mail that is not a report on one of the hub's messages is never deleted. */
    public void store(Found found, Exchange exchange) {
        if (!found.events().isEmpty()) {
            store.accept(found.events());
            exchange.getIn().setHeader(MailConstants.MAIL_DELETE, mailbox.deletes());
        }
    }
}
