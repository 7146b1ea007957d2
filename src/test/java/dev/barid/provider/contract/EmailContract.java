package dev.barid.provider.contract;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.Attachment;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.simulator.core.message.MessageCall;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;

/** What an e-mail adapter must do besides. */
public abstract class EmailContract extends AdapterContract {
    @Override
    protected String goodAddress() {
        return "sam.o'hara+shop@example.org";
    }

    @Override
    protected MessageContent contentWith(String text) {
        return new MessageContent(
                Map.of(MessagePart.SUBJECT, text, MessagePart.TEXT, text, MessagePart.HTML, "<p>Hello</p>"));
    }

    protected final MessageCall sendWith(URI unsubscribeUrl, Attachment... files) {
        OutboundMessage plain = messageTo(goodAddress());
        var message = new OutboundMessage(
                plain.attempt(),
                plain.routing(),
                plain.from(),
                plain.to(),
                plain.content(),
                List.of(files),
                plain.timeLeft(),
                unsubscribeUrl,
                0);
        assertThat(sendOne(adapter, message)).isInstanceOf(CallOutcome.Accepted.class);
        return provider().calls().get(provider().calls().size() - 1);
    }

    @Test
    void filesArriveByteForByteUnderTheirNamesBesideBothBodies() {
        byte[] bytes = {0, '\n', '.', '\n', '\r', (byte) 0xff, 'a'};
        String content = Base64.getEncoder().encodeToString(bytes);
        List<Attachment> files = List.of(
                new Attachment("invoice 1.pdf", "application/pdf", content),
                new Attachment("Счёт \"№5\" 100% 😀.txt", "text/plain", content),
                new Attachment("請".repeat(196) + ".eml", "message/rfc822", content));

        MessageCall call = sendWith(null, files.toArray(Attachment[]::new));

        assertThat(call.text().strip()).isEqualTo(AWKWARD_TEXT);
        assertThat(call.html()).contains("<p>Hello</p>");
        assertThat(call.fields()).containsEntry("attachments.0.type", "application/pdf");
        for (int i = 0; i < files.size(); i++) {
            assertThat(call.fields())
                    .containsEntry(
                            "attachments." + i + ".filename", files.get(i).filename())
                    .containsEntry("attachments." + i + ".sha256", DigestUtils.sha256Hex(bytes));
        }
    }
}
