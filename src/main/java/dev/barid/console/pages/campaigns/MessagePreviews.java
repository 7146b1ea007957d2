package dev.barid.console.pages.campaigns;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.barid.catalog.template.MessagePart;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.view.MailFrame;
import dev.barid.console.view.SampleMessage;
import dev.barid.notification.preview.CampaignSamples;
import java.time.Duration;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Shows rendered messages. An HTML part needs a page of its own, as a frame inside the console's page would inherit the
 * policy that forbids inline styles. So the part waits in memory, with its secrets masked, for its frame to ask.
 */
@Component
class MessagePreviews implements ConsolePage {
    private static final long MAX_CHARACTERS = 4_000_000;

    /** For the partial {@code previews}. */
    record Preview(
            String heading, SampleMessage sample, @Nullable String frame) {}

    private record Key(String user, String digest) {}

    private final Cache<Key, String> mails = Caffeine.newBuilder()
            .maximumWeight(MAX_CHARACTERS)
            .weigher((Key key, String html) -> html.length())
            .expireAfterWrite(Duration.ofMinutes(10))
            .scheduler(Scheduler.systemScheduler())
            .build();

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get(
                "/campaigns/mail/{digest}",
                request -> MailFrame.of(requireNonNullElse(
                        mails.getIfPresent(new Key(request.user(), request.pathVariable("digest"))),
                        "<p>This preview has expired. Load the page again.</p>")));
    }

    Preview of(ConsoleRequest request, CampaignSamples.Message message) {
        String frame = null;
        if (message.fields().get(MessagePart.HTML.toString()) instanceof String html) {
            var key = new Key(request.user(), DigestUtils.sha256Hex(html));
            mails.put(key, html);
            frame = "/console/campaigns/mail/" + key.digest();
        }
        String by = message.step() == null ? "By " : "Step " + message.step() + ", by ";
        return new Preview(
                by + SampleMessage.nameOf(message.channel()),
                SampleMessage.from(message.channel(), message.fields()),
                frame);
    }
}
