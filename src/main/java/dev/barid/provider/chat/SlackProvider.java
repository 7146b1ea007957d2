package dev.barid.provider.chat;

import dev.barid.infra.Json;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.support.ErrorCodes;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Slack's incoming webhooks, which answer with one word. */
public final class SlackProvider extends WebhookChatProvider {

    private static final Pattern WORD = Pattern.compile("[a-z_]{1,64}");

    private static final ErrorCodes CODES = ErrorCodes.NONE
            .explaining("invalid_payload", "could not read the message")
            .explaining("no_text", "refused a message with no text", "Check the type's template.")
            .explaining(
                    "action_prohibited",
                    "says that an admin has forbidden posting this way",
                    "Ask the workspace's admin.")
            .explaining(
                    "posting_to_general_channel_denied",
                    "does not let this webhook post to the general channel",
                    "Ask the workspace's admin.")
            .explaining("channel_not_found", "does not know the channel", NEW_URL)
            .explaining("channel_is_archived", "says that the channel is archived", NEW_URL)
            .explaining("invalid_token", "rejected the webhook's URL", NEW_URL)
            .explaining("no_service", "says that the webhook is disabled or removed", NEW_URL)
            .explaining("no_team", "does not know the workspace", NEW_URL)
            .explaining("rollup_error", "had an error of its own")
            .explaining("team_disabled", "says that the workspace is no longer active")
            .explaining(
                    "rate_limited",
                    "got too many messages for one channel",
                    "If this lasts, lower limits.sender_rate in {file}.");

    @Override
    public String kind() {
        return "slack";
    }

    @Override
    public Optional<Rate> defaultSenderRate(String destination) {
        return Optional.of(Rate.perSecond(1));
    }

    /** Only what stands in angle brackets can mention anyone, or disguise a link. */
    @Override
    ObjectNode bodyOf(String text) {
        return Json.MAPPER
                .createObjectNode()
                .put("text", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .put("mrkdwn", false);
    }

    @Override
    CallOutcome outcomeOf(HttpReply reply) {
        String word =
                WORD.matcher(reply.text().strip()).matches() ? reply.text().strip() : null;
        return reply.isSuccess() && "ok".equals(word)
                ? new CallOutcome.Accepted(null)
                : failureOf(reply, word, word != null);
    }

    @Override
    String name() {
        return "Slack";
    }

    @Override
    ErrorCodes codes() {
        return CODES;
    }
}
