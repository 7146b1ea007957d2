package dev.barid.api.rest;

import dev.barid.api.auth.ApiAuthFilter;
import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Reply;
import dev.barid.api.web.ServletEventConnection;
import dev.barid.channel.inbox.InboxFilter;
import dev.barid.channel.inbox.InboxStreams;
import dev.barid.channel.inbox.InboxTokens;
import dev.barid.channel.inbox.Inboxes;
import dev.barid.channel.push.BrowserSubscriptions;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.Device;
import dev.barid.recipient.UserKey;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** A user's inbox. Its calls take an API key, or an inbox token for that user. */
@RequestMapping("/v1/users/{id}/inbox")
@Controller
class InboxController {
    private static final Duration TOKEN_LIFETIME = Duration.ofMinutes(15);

    /** A stream ends when its token expires. An API key does not expire, so its stream gets this lifetime. */
    private static final Duration API_KEY_STREAM_LIFETIME = Duration.ofHours(1);

    private static final Pattern SEQUENCE_NUMBER = Pattern.compile("\\d{1,18}");

    private record Query(InboxFilter filter, long before, int limit) {}

    private final Inboxes inboxes;
    private final InboxStreams streams;
    private final InboxTokens tokens;
    private final BrowserSubscriptions browsers;
    private final RequestUsers users;
    private final Clock clock;

    InboxController(
            Inboxes inboxes,
            InboxStreams streams,
            InboxTokens tokens,
            BrowserSubscriptions browsers,
            RequestUsers users,
            Clock clock) {
        this.users = users;
        this.browsers = browsers;
        this.inboxes = inboxes;
        this.streams = streams;
        this.tokens = tokens;
        this.clock = clock;
    }

    @GetMapping
    Reply list(ApiRequest request) {
        UserKey user = users.of(request);
        Query query = request.readQuery(fields -> new Query(
                filterIn(fields),
                fields.at("cursor").orElse(Long.MAX_VALUE, InboxController::parseCursor),
                fields.at("limit").orElse(100, Parsers.integer(1, 1_000))));
        return uncached(200, inboxes.list(user, query.filter(), query.before(), query.limit()));
    }

    private static InboxFilter filterIn(Field query) {
        boolean archived = query.at("archived").orElse(false, Parsers::bool);
        boolean unread = query.at("unread").orElse(false, Parsers::bool);
        query.at("unread").rejectIf(unread && archived, "cannot be combined with archived");
        return archived ? InboxFilter.ARCHIVED : unread ? InboxFilter.UNREAD : InboxFilter.CURRENT;
    }

    @PostMapping("/{delivery_id}/read")
    Reply read(ApiRequest request) {
        UserKey user = users.of(request);
        inboxes.read(user, deliveryOf(request));
        return unreadCountOf(user);
    }

    @PostMapping("/{delivery_id}/unread")
    Reply unread(ApiRequest request) {
        UserKey user = users.of(request);
        inboxes.markUnread(user, deliveryOf(request));
        return unreadCountOf(user);
    }

    @PostMapping("/read")
    Reply readAll(ApiRequest request) {
        UserKey user = users.of(request);
        inboxes.markAllRead(user);
        return unreadCountOf(user);
    }

    @PostMapping("/{delivery_id}/archive")
    Reply archive(ApiRequest request) {
        UserKey user = users.of(request);
        inboxes.setArchived(user, deliveryOf(request), true);
        return unreadCountOf(user);
    }

    @PostMapping("/{delivery_id}/unarchive")
    Reply unarchive(ApiRequest request) {
        UserKey user = users.of(request);
        inboxes.setArchived(user, deliveryOf(request), false);
        return unreadCountOf(user);
    }

    @GetMapping("/push")
    Reply showPush(ApiRequest request) {
        UserKey user = users.of(request);
        Optional<String> app = request.readQuery(fields -> fields.at("app").optional(Parsers::externalId));
        return uncached(200, browsers.of(user, app.orElse(null)));
    }

    /** The endpoint is in the body, so that no access log has it. */
    @PostMapping("/push/subscribe")
    Reply subscribe(ApiRequest request) {
        browsers.add(users.of(request), request.readJson(fields -> Device.readSubscription(fields, clock.instant())));
        return Reply.NO_CONTENT;
    }

    @PostMapping("/push/unsubscribe")
    Reply unsubscribe(ApiRequest request) {
        browsers.remove(
                users.of(request),
                request.readJson(fields -> fields.at("endpoint").text(Device::parseEndpoint)));
        return Reply.NO_CONTENT;
    }

    /** Takes only an API key, as a token could otherwise renew itself. */
    @PostMapping("/tokens")
    Reply mintToken(ApiRequest request) {
        UserKey user = request.user();
        Duration lifetime = Problem.readOrThrow(
                request.jsonOrEmpty(), fields -> fields.at("ttl").orElse(TOKEN_LIFETIME, Parsers.durationUpTo("1h")));
        return uncached(201, tokens.mint(user, lifetime, inboxes.revokedVersion(user)));
    }

    @DeleteMapping("/tokens")
    Reply revokeTokens(ApiRequest request) {
        inboxes.revokeTokens(request.user());
        return Reply.NO_CONTENT;
    }

    @GetMapping("/stream")
    void stream(ApiRequest request, HttpServletResponse response) {
        HttpServletRequest http = request.http();
        if (http.getMethod().equals("HEAD")) {
            throw ProblemReplies.methodNotAllowed();
        }
        Instant endsAt = ApiAuthFilter.grantOf(http)
                .map(InboxTokens.Grant::expiresAt)
                .orElseGet(() -> clock.instant().plus(API_KEY_STREAM_LIFETIME));
        long tokenVersion =
                ApiAuthFilter.grantOf(http).map(InboxTokens.Grant::inboxVersion).orElse(Long.MAX_VALUE);
        streams.open(
                users.of(request),
                lastEventIdOf(http),
                endsAt,
                tokenVersion,
                () -> ServletEventConnection.open(http, response));
    }

    /** A malformed id counts as none, so that its client starts afresh and is not stuck. */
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
        return Reply.ok(Map.of("unread_count", inboxes.unreadCount(user)));
    }

    private static Reply uncached(int status, Object value) {
        return Reply.json(status, value).withHeader("Cache-Control", "no-store");
    }

    private static UUID deliveryOf(ApiRequest request) {
        return Ids.parse(request.pathVariable("delivery_id")).orElseThrow(() -> Problem.notFound("message"));
    }
}
