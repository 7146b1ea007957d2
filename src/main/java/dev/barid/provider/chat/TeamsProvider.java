package dev.barid.provider.chat;

import dev.barid.infra.Json;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.support.ErrorCodes;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The webhooks of Microsoft Teams's workflows. A flow can still fail after it has answered, which only its own history shows. */
public final class TeamsProvider extends WebhookChatProvider {

    private static final ErrorCodes CODES = ErrorCodes.NONE
            .explaining(
                    "http_400",
                    "refused the message, or the workflow is turned off",
                    "Look at the workflow's run history in Teams.")
            .explaining("http_401", "rejected the webhook's URL", NEW_URL)
            .explaining("http_404", "does not know the workflow", NEW_URL)
            .explaining(
                    "http_429",
                    "got too many messages for one workflow",
                    "If this lasts, lower limits.sender_rate in {file}.");

    @Override
    public String kind() {
        return "teams";
    }

    /** The flow bot posts about 25 messages in five minutes. */
    @Override
    public Optional<Rate> defaultSenderRate(String destination) {
        return Optional.of(Rate.parse("5/m"));
    }

    /** A text run has no Markdown, and a card with no entities mentions nobody. */
    @Override
    ObjectNode bodyOf(String text) {
        ObjectNode message = Json.MAPPER.createObjectNode().put("type", "message");
        ArrayNode blocks = message.putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putNull("contentUrl")
                .putObject("content")
                .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
                .put("type", "AdaptiveCard")
                .put("version", "1.2")
                .putArray("body");
        blocks.addObject()
                .put("type", "RichTextBlock")
                .putArray("inlines")
                .addObject()
                .put("type", "TextRun")
                .put("text", text);
        return message;
    }

    @Override
    CallOutcome outcomeOf(HttpReply reply) {
        return reply.status() == 200 || reply.status() == 202
                ? new CallOutcome.Accepted(null)
                : failureOf(reply, null, reply.json().has("error"));
    }

    @Override
    String name() {
        return "Microsoft Teams";
    }

    @Override
    ErrorCodes codes() {
        return CODES;
    }
}
