package dev.barid.api.rest;

import dev.barid.api.web.BulkheadFilter;
import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Reply;
import dev.barid.channel.inbox.InboxStreams;
import dev.barid.channel.inbox.InboxTokens;
import dev.barid.channel.inbox.Inboxes;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.UserKey;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** The calls under {@code /v1/users/{id}/inbox}. The stream goes by Spring MVC, as a route gives one whole reply. */
@Controller
public class InboxController {
    private static final Duration TOKEN_LIFETIME = Duration.ofMinutes(15);

    /** A key has no end of its own for its stream to end with. */
    private static final Duration API_KEY_STREAM_LIFETIME = Duration.ofHours(1);

    private static final Pattern SEQUENCE_NUMBER = Pattern.compile("\\d{1,18}");

    private record Query(boolean archived, long before, int limit) {}

    private final Inboxes inboxes;
    private final InboxStreams streams;
    private final InboxTokens tokens;
    private final ProblemReplies problems;
    private final Clock clock;

    InboxController(Inboxes inboxes, InboxStreams streams, InboxTokens tokens, ProblemReplies problems, Clock clock) {
        this.inboxes = inboxes;
        this.streams = streams;
        this.tokens = tokens;
        this.problems = problems;
        this.clock = clock;
    }

    public Reply list(ApiRequest request) {
        UserKey user = userOf(request);
        Query query = Problem.readOrThrow(
                request.query(),
                fields -> new Query(
                        fields.at("archived").orElse(false, Parsers::bool),
                        fields.at("cursor").orElse(Long.MAX_VALUE, InboxController::parseCursor),
                        fields.at("limit").orElse(100, Parsers.integer(1, 1_000))));
        return uncached(200, inboxes.list(user, query.archived(), query.before(), query.limit()));
    }

    public Reply read(ApiRequest request) {
        UserKey user = userOf(request);
        inboxes.read(user, deliveryOf(request));
        return unreadCountOf(user);
    }

    public Reply readAll(ApiRequest request) {
        UserKey user = userOf(request);
        inboxes.markAllRead(user);
        return unreadCountOf(user);
    }

    public Reply archive(ApiRequest request) {
        UserKey user = userOf(request);
        inboxes.archive(user, deliveryOf(request));
        return unreadCountOf(user);
    }

    /** With a key only, or a token could prolong itself. */
    public Reply mintToken(ApiRequest request) {
        UserKey user = UserController.userOf(request);
        Duration lifetime = Problem.readOrThrow(
                request.jsonOrEmpty(), fields -> fields.at("ttl").orElse(TOKEN_LIFETIME, Parsers.durationUpTo("1h")));
        return uncached(201, tokens.mint(user, lifetime));
    }

    @GetMapping("/v1/users/{id}/inbox/stream")
    void stream(@PathVariable("id") String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        try {
            BulkheadFilter.requirePassed(request);
            if (request.getMethod().equals("HEAD")) {
                throw new Problem(Problem.Code.METHOD_NOT_ALLOWED, "This path does not take that method.");
            }
            var call = new ApiRequest(request, Map.of("id", id));
            Instant endsAt = call.inboxGrant()
                    .map(InboxTokens.Grant::expiresAt)
                    .orElseGet(() -> clock.instant().plus(API_KEY_STREAM_LIFETIME));
            streams.open(
                    userOf(call), lastEventIdOf(request), endsAt, () -> ServletEventConnection.open(request, response));
        } catch (RuntimeException failure) {
            problems.replyTo("Opening an inbox stream", failure).writeTo(response);
        }
    }

    /** One that this hub did not give out counts as none, so that its client starts afresh and is not stuck. */
    private static OptionalLong lastEventIdOf(HttpServletRequest request) {
        String id = request.getHeader("Last-Event-ID");
        return id != null && SEQUENCE_NUMBER.matcher(id).matches()
                ? OptionalLong.of(Long.parseLong(id))
                : OptionalLong.empty();
    }

    private static long parseCursor(String text) {
        return Long.parseLong(
                Parsers.matching(SEQUENCE_NUMBER, "the next_cursor of a page").apply(text));
    }

    private Reply unreadCountOf(UserKey user) {
        return Reply.json(200, Map.of("unread_count", inboxes.unreadCount(user)));
    }

    private static Reply uncached(int status, Object value) {
        return new Reply(status, "application/json", Json.text(value), Map.of("Cache-Control", "no-store"));
    }

    private static UUID deliveryOf(ApiRequest request) {
        return Ids.parse(request.pathVariable("delivery_id")).orElseThrow(() -> Problem.notFound("message"));
    }

    private static UserKey userOf(ApiRequest request) {
        UserKey user =
                request.inboxGrant().map(InboxTokens.Grant::user).orElseGet(() -> UserController.userOf(request));
        if (!user.userId().equals(request.pathVariable("id"))) {
            throw Problem.notFound("inbox");
        }
        return user;
    }
}
